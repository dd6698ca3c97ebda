import type { Agent } from 'node:http';
import https from 'node:https';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { DownloadError } from '../../errors.js';
import { downloadError } from '../../http/failure.js';
import type { HeaderMap, NetworkOptions, WireRequest } from '../../http/transport.js';
import { bareHostname, basicAuthorization, isAddress } from '../../http/url.js';
import { http, KEEP_ALIVE, type Route } from './exchange.js';

const TUNNEL_TIMEOUT = 30_000;

/** The routes that may need TLS: straight to an https origin, and through proxies. */
export class TlsAgents {
  readonly #trust: tls.ConnectionOptions;
  readonly #agent: https.Agent;
  readonly #tunnels = new Map<URL, TunnelAgent>();

  constructor({ verifyTls, ca }: NetworkOptions) {
    this.#trust = {
      ...(verifyTls === false && { rejectUnauthorized: false }),
      ...(ca && { ca: [...tls.rootCertificates, ca] }),
    };
    // Reading the root certificates takes long enough to be done once, not for each connection.
    if (ca) this.#trust.secureContext = tls.createSecureContext(this.#trust);
    this.#agent = new https.Agent({ ...KEEP_ALIVE, ...this.#trust });
  }

  direct(route: Route[1]): Route {
    return [https.request, { ...route, agent: this.#agent }];
  }

  through(proxy: URL, { url, pageUrl }: WireRequest, plainAgent: Agent): Route {
    const failure = (reason: string, status?: number): DownloadError =>
      new DownloadError('proxy', `The proxy ${proxy.origin} failed. ${reason}`, { url: pageUrl, status });
    const explainError = (error: Error): DownloadError => failure(downloadError(error, proxy.origin).message);
    if (url.protocol === 'https:') {
      const agent = this.#tunnels.get(proxy) ?? new TunnelAgent(proxy, this.#trust);
      this.#tunnels.set(proxy, agent);
      return [
        https.request,
        { host: bareHostname(url), port: url.port, path: url.href.slice(url.origin.length), agent },
        (outcome) => (outcome instanceof TunnelFailure ? failure(outcome.message, outcome.status) : undefined),
      ];
    }
    const [send, options] = routeToProxy(proxy, url.host);
    return [
      send,
      { ...options, path: url.href, agent: proxy.protocol === 'https:' ? this.#agent : plainAgent },
      (outcome) => {
        if (outcome instanceof Error) return explainError(outcome);
        return outcome.statusCode === 407 ? failure(refusalText(407)) : undefined;
      },
    ];
  }

  close(): void {
    for (const agent of [this.#agent, ...this.#tunnels.values()]) agent.destroy();
  }
}

function routeToProxy(proxy: URL, targetHost: string): Route {
  const host = bareHostname(proxy);
  const headers: HeaderMap = { host: targetHost };
  const authorization = basicAuthorization(proxy);
  if (authorization) headers['proxy-authorization'] = authorization;
  // Without a server name, Node would expect the proxy to hold a certificate for the Host header.
  const options = { host, port: proxy.port, headers, servername: isAddress(host) ? '' : host };
  return [proxy.protocol === 'https:' ? https.request : http.request, options];
}

function refusalText(status: number | undefined): string {
  return status === 407 ? 'It wants another user name or password (status 407).' : `It answered with status ${status}.`;
}

class TunnelFailure extends Error {
  readonly status: number | undefined;

  constructor(reason: string, status?: number) {
    super(reason);
    this.status = status;
  }
}

/** Keeps connections to https origins, each inside a CONNECT tunnel through one proxy. */
class TunnelAgent extends https.Agent {
  readonly #proxy: URL;
  readonly #trust: tls.ConnectionOptions;

  constructor(proxy: URL, trust: tls.ConnectionOptions) {
    super({ ...KEEP_ALIVE, ...trust });
    this.#proxy = proxy;
    this.#trust = trust;
  }

  override createConnection(target: https.RequestOptions, done: (error: Error | null, socket?: Duplex) => void): null {
    const host = target.host ?? '';
    const authority = `${host.includes(':') ? `[${host}]` : host}:${target.port}`;
    const [send, options] = routeToProxy(this.#proxy, authority);
    const connect = send({ ...options, ...this.#trust, method: 'CONNECT', path: authority, agent: false });
    connect.setTimeout(TUNNEL_TIMEOUT, () => connect.destroy(new Error('ETIMEDOUT')));
    // The request that waits for this tunnel has a timer of its own. Once that gives up, the process may end.
    connect.on('socket', (socket) => socket.unref());
    connect.on('error', (error) => done(new TunnelFailure(downloadError(error, this.#proxy.origin).message)));
    connect.on('connect', ({ statusCode }, socket) => {
      socket.setTimeout(0);
      if (statusCode === 200)
        return done(null, tls.connect({ ...this.#trust, socket, host, servername: target.servername }));
      socket.destroy();
      done(new TunnelFailure(refusalText(statusCode), statusCode));
    });
    connect.end();
    return null;
  }
}
