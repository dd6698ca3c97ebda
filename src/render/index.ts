export { Client, type ClientOptions, type Loaded, type LoadOptions } from './client.js';
export { type DevtoolsSocket, socketTransport } from './devtools/socket.js';
export type { Connect, DevtoolsReceiver, DevtoolsTransport } from './devtools/transport.js';
export type { Loader, LoadRequest, LoadResult } from './loader.js';
export { renderShape } from './option-shape.js';
export type { Blockable, RenderOptions } from './options.js';
