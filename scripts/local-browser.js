// Lends this machine's Chrome to the local Worker, which cannot start a program.
import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { createToken } from './wrangler.js';

async function launch(receiver) {
  const { connectBrowser } = await import('#runtime/browser');
  return connectBrowser(undefined, receiver);
}

/**
 * Gives a DevTools address on loopback, or throws if no browser starts. A browser runs only while something is
 * connected to it, and the address cannot be guessed, so that no web page can connect.
 */
export async function serveLocalBrowser() {
  await (await launch({ onMessage() {}, onClose() {} })).close();
  const path = `/${createToken()}`;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, path });
  server.on('connection', async (socket) => {
    const receiver = { onMessage: (message) => socket.send(message), onClose: () => socket.close() };
    const closed = new Promise((resolve) => socket.on('close', resolve).on('error', resolve));
    socket.pause();
    try {
      const browser = await launch(receiver);
      socket.on('message', (message) => browser.send(String(message))).resume();
      await closed;
      await browser.close();
    } catch (error) {
      console.error(error.message);
      socket.terminate();
    }
  });
  await once(server, 'listening');
  return `ws://127.0.0.1:${server.address().port}${path}`;
}
