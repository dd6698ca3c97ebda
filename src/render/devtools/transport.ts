/** Takes what a browser sends. */
export interface DevtoolsReceiver {
  onMessage(message: string): void;
  onClose(): void;
}

/** A way to a browser that carries the DevTools protocol, one JSON text a message. */
export interface DevtoolsTransport {
  send(message: string): void;
  /** Ends the connection, and the browser if it was started for it. It never fails. */
  close(): void | Promise<void>;
  /** How long it stays open with no page in use. Default: a minute. */
  idleMs?: number;
}

/** Starts or reaches a browser. It is called again after a crash. */
export type Connect = (receiver: DevtoolsReceiver) => Promise<DevtoolsTransport>;
