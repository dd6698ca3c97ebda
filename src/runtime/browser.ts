import { CrawlError } from '../errors.js';
import { IN_WORKERD } from '../in-workerd.js';
import { connectToAddress, type DevtoolsSocket, isDevtoolsAddress, opened } from '../render/devtools/socket.js';
import type { DevtoolsReceiver, DevtoolsTransport } from '../render/devtools/transport.js';

async function upgrade(url: string): Promise<DevtoolsSocket> {
  const response = await fetch(url.replace(/^ws/i, 'http'), { headers: { upgrade: 'websocket' } });
  const socket = Reflect.get(response, 'webSocket');
  if (!socket) throw new Error(`It answered with status ${response.status}.`);
  socket.accept();
  return socket;
}

export async function connectBrowser(
  browser: string | undefined,
  receiver: DevtoolsReceiver,
): Promise<DevtoolsTransport> {
  if (browser === undefined || !isDevtoolsAddress(browser)) {
    const message = 'This runtime cannot start a browser. Set "render.browser" to the DevTools address of one.';
    throw new CrawlError('browser_missing', message);
  }
  return connectToAddress(browser, receiver, IN_WORKERD ? upgrade : (url) => opened(new WebSocket(url)));
}
