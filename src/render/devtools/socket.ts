import { CrawlError } from '../../errors.js';
import type { DevtoolsReceiver, DevtoolsTransport } from './transport.js';

/** What the WebSockets of all runtimes have in common. */
export interface DevtoolsSocket {
  send(message: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
}

/** Whether a `browser` setting names a running browser, rather than a program. */
export const isDevtoolsAddress = (browser: string): boolean => /^(https?|wss?):\/\//i.test(browser);

/** Speaks the DevTools protocol over a WebSocket that is open. */
export function socketTransport(socket: DevtoolsSocket, receiver: DevtoolsReceiver): DevtoolsTransport {
  socket.addEventListener('message', ({ data }) => receiver.onMessage(String(data)));
  socket.addEventListener('close', () => receiver.onClose());
  socket.addEventListener('error', () => receiver.onClose());
  return {
    send: (message) => socket.send(message),
    close() {
      try {
        socket.close();
      } catch {
        // workerd throws for a socket that has broken already.
      }
    },
  };
}

/** Resolves when a new WebSocket is open. */
export function opened(socket: DevtoolsSocket): Promise<DevtoolsSocket> {
  return new Promise((resolve, reject) => {
    socket.addEventListener('open', () => resolve(socket));
    socket.addEventListener('error', () => reject(new Error('The WebSocket did not open.')));
  });
}

/** A browser's WebSocket has a new path at each start, so an http address is asked for it. */
async function socketUrlOf(address: URL): Promise<string> {
  if (address.protocol.startsWith('ws')) return address.href;
  const response = await fetch(new URL(`json/version${address.search}`, address));
  const { webSocketDebuggerUrl } = (await response.json()) as { webSocketDebuggerUrl: string };
  return webSocketDebuggerUrl;
}

export async function connectToAddress(
  address: string,
  receiver: DevtoolsReceiver,
  open: (url: string) => Promise<DevtoolsSocket>,
): Promise<DevtoolsTransport> {
  try {
    return socketTransport(await open(await socketUrlOf(new URL(address))), receiver);
  } catch (cause) {
    // The rest of the address often holds a service's key.
    const message = `No browser answers at ${URL.parse(address)?.host ?? 'the address given'}.`;
    throw new CrawlError('browser_unreachable', `${message} Start one with --remote-debugging-port.`, { cause });
  }
}
