import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { Connect, DevtoolsTransport } from './transport.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

interface Call {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The browser refused a command. */
export class ProtocolError extends Error {}

/** The tab or the browser is gone. */
export class SessionEnded extends Error {}

/** Commands to, and events from, the browser or one of its tabs and frames. */
export class Session {
  isEnded = false;
  /** Called once, when the target has crashed or closed or the connection is lost. */
  onEnd: (() => void) | undefined;
  readonly #connection: Connection;
  readonly #id: string | undefined;
  readonly #calls = new Map<number, Call>();
  readonly #listeners = new Map<string, (event: never) => void>();

  constructor(connection: Connection, id: string | undefined) {
    this.#connection = connection;
    this.#id = id;
  }

  send<Name extends keyof Commands>(
    method: Name,
    ...[params]: Commands[Name]['paramsType']
  ): Promise<Commands[Name]['returnType']> {
    return new Promise((resolve, reject) => {
      if (this.isEnded) throw new SessionEnded();
      const id = ++this.#connection.lastId;
      this.#calls.set(id, { resolve: resolve as Call['resolve'], reject });
      this.#connection.write({ id, sessionId: this.#id, method, params });
    });
  }

  /** Sends a command whose failure changes nothing, as when the request that it answers has been cancelled. */
  tell<Name extends keyof Commands>(method: Name, ...params: Commands[Name]['paramsType']): void {
    this.send(method, ...params).catch(() => {});
  }

  /** Sets the one listener of an event. */
  on<Name extends keyof Events>(event: Name, listener: (event: Events[Name][0]) => void): void {
    this.#listeners.set(event, listener);
  }

  /** The session of a target that this one has attached to. */
  child(id: string): Session {
    return this.#connection.session(id);
  }

  receive({ id, method = '', params, result, error }: Message): void {
    if (id === undefined) {
      if (method === 'Inspector.targetCrashed') this.end();
      if (method === 'Target.detachedFromTarget') this.child(Object(params).sessionId).end();
      this.#listeners.get(method)?.(params as never);
      return;
    }
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new ProtocolError(error.message));
    else call?.resolve(result);
  }

  end(): void {
    this.#connection.sessions.delete(this.#id);
    if (this.isEnded) return;
    this.isEnded = true;
    this.onEnd?.();
    for (const call of this.#calls.values()) call.reject(new SessionEnded());
    this.#calls.clear();
  }
}

/** One transport, shared by the sessions of a browser. */
export class Connection {
  readonly sessions = new Map<string | undefined, Session>();
  readonly root: Session = this.session(undefined);
  lastId = 0;
  transport: DevtoolsTransport | undefined;

  static async open(connect: Connect): Promise<Connection> {
    const connection = new Connection();
    connection.transport = await connect({
      onMessage(text) {
        const message: Message = JSON.parse(text);
        connection.sessions.get(message.sessionId)?.receive(message);
      },
      onClose: () => connection.#end(),
    });
    return connection;
  }

  session(id: string | undefined): Session {
    const session = this.sessions.get(id) ?? new Session(this, id);
    this.sessions.set(id, session);
    return session;
  }

  write(message: Message): void {
    try {
      this.transport?.send(JSON.stringify(message));
    } catch {
      this.#end();
    }
  }

  async close(): Promise<void> {
    this.#end();
    await this.transport?.close();
  }

  #end(): void {
    for (const session of this.sessions.values()) session.end();
  }
}
