import { type Connect, DownloadError, socketTransport } from 'trawlet';
import { ApiError } from './api-error.js';
import type { BrowserBinding, Env } from './env.js';

/** Reaching a browser takes two subrequests, and it may have to be done again after a crash. */
export const BROWSER_REQUESTS = 4;

/** The binding reads only the path. */
const SESSIONS_URL = 'https://browser.invalid/v1/devtools/browser';

/** Another attempt may succeed, as when the account's browsers are all in use. */
async function refusal(response: Response): Promise<DownloadError> {
  const reason = (await response.text()).slice(0, 200);
  const retryAfter = Number(response.headers.get('retry-after')) * 1000 || undefined;
  const message = `Cloudflare gave no browser (status ${response.status}): ${reason}`;
  return new DownloadError('browser_crashed', message, { url: SESSIONS_URL, retryAfter });
}

function connectToBinding(binding: BrowserBinding): Connect {
  return async (receiver) => {
    const created = await binding.fetch(SESSIONS_URL, { method: 'POST' });
    if (!created.ok) throw await refusal(created);
    const { sessionId } = await created.json<{ sessionId: string }>();
    const upgraded = await binding.fetch(`${SESSIONS_URL}/${sessionId}`, { headers: { upgrade: 'websocket' } });
    if (!upgraded.webSocket) throw await refusal(upgraded);
    upgraded.webSocket.accept();
    const transport = socketTransport(upgraded.webSocket, receiver);
    return {
      send: transport.send,
      close() {
        try {
          // A browser that is only left stays up for a minute, and is paid for.
          transport.send('{"id":0,"method":"Browser.close"}');
        } catch {
          // It has gone already.
        }
        return transport.close();
      },
    };
  };
}

/** The browser of this deployment: a DevTools address if one is set, and otherwise Cloudflare's. */
export function browserOf(env: Env): string | Connect {
  if (env.BROWSER_URL) return env.BROWSER_URL;
  if (env.BROWSER) return connectToBinding(env.BROWSER);
  const remedy = 'Add a [browser] binding named BROWSER to wrangler.toml, or set BROWSER_URL to a DevTools address.';
  throw new ApiError('not_configured', `"render" needs a browser. ${remedy}`);
}
