import { connectToAddress, isDevtoolsAddress, opened } from '../../render/devtools/socket.js';
import type { DevtoolsReceiver, DevtoolsTransport } from '../../render/devtools/transport.js';

/** An open WebSocket keeps the process alive. */
const SOCKET_IDLE_MS = 3000;

export async function connectBrowser(
  given: string | undefined,
  receiver: DevtoolsReceiver,
): Promise<DevtoolsTransport> {
  const browser = given ?? (process.env.TRAWLET_BROWSER?.trim() || undefined);
  if (browser === undefined || !isDevtoolsAddress(browser)) {
    return (await import('../browser/launch.js')).launchBrowser(browser, receiver);
  }
  const Socket = globalThis.WebSocket ?? (await import('ws')).WebSocket;
  const transport = await connectToAddress(browser, receiver, (url) => opened(new Socket(url)));
  return { ...transport, idleMs: SOCKET_IDLE_MS };
}
