// The service, with meters on what Cloudflare limits or bills and local workerd does not. GET /meters reads and resets them.
import { AsyncLocalStorage } from 'node:async_hooks';
import * as service from '../../../worker/index.js';

const invocations = new AsyncLocalStorage();
const blank = () => ({ subrequests: 0, connections: 0, unattributed: 0, rowsWritten: 0, objectRequests: 0 });
let meters = blank();
let cursors = [];

async function subrequest(send) {
  const invocation = invocations.getStore();
  if (!invocation) {
    meters.unattributed++;
    return send();
  }
  meters.subrequests = Math.max(meters.subrequests, ++invocation.made);
  meters.connections = Math.max(meters.connections, ++invocation.waiting);
  try {
    return await send();
  } finally {
    invocation.waiting--;
  }
}

const invoke = (work) => invocations.run({ made: 0, waiting: 0 }, work);

const plainFetch = globalThis.fetch;
globalThis.fetch = (...args) => subrequest(() => plainFetch(...args));

/** A call to an object counts as a subrequest too. */
function meteredEnv(env) {
  const meteredStub = (stub) =>
    new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args) =>
            subrequest(() => stub[method](...args)),
      },
    );
  const entries = Object.entries(env).map(([name, value]) => [
    name,
    value.getByName ? { getByName: (id) => meteredStub(value.getByName(id)) } : value,
  ]);
  return Object.fromEntries(entries);
}

function after(target, method, note) {
  const plain = target[method].bind(target);
  target[method] = (...args) => {
    const result = plain(...args);
    note(result);
    return result;
  };
}

function metered(Base) {
  class Metered extends Base {
    constructor(ctx, env) {
      const { storage } = ctx;
      after(storage.sql, 'exec', (cursor) => cursors.push(cursor));
      after(storage.kv, 'put', () => meters.rowsWritten++);
      for (const method of ['setAlarm', 'deleteAlarm', 'deleteAll']) after(storage, method, () => meters.rowsWritten++);
      super(ctx, meteredEnv(env));
    }
  }
  for (const name of Object.getOwnPropertyNames(Base.prototype).filter((name) => name !== 'constructor')) {
    Metered.prototype[name] = function (...args) {
      if (invocations.getStore()?.object === this) return Base.prototype[name].apply(this, args);
      meters.objectRequests++;
      sumCursors();
      return invoke(() => {
        invocations.getStore().object = this;
        return Base.prototype[name].apply(this, args);
      });
    };
  }
  return Metered;
}

function sumCursors() {
  for (const cursor of cursors) meters.rowsWritten += cursor.rowsWritten;
  cursors = [];
}

export const RegistryObject = metered(service.RegistryObject);
export const CrawlObject = metered(service.CrawlObject);
export const FetcherObject = metered(service.FetcherObject);
export const WebhookObject = metered(service.WebhookObject);

export default {
  fetch(request, env, ctx) {
    if (new URL(request.url).pathname !== '/meters')
      return invoke(() => service.app.fetch(request, meteredEnv(env), ctx));
    sumCursors();
    const reading = meters;
    meters = blank();
    return Response.json(reading);
  },
};
