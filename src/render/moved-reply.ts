import type { Patience } from '../http/patience.js';
import { Reply } from '../http/reply.js';
import { bodyOf } from '../http/transport.js';

/** A page that led to another by a script or a refresh. It is followed like a redirect, and keeps its own status. */
export class MovedReply extends Reply {
  override readonly location: string;

  constructor({ url, status, headers }: Reply, location: string, patience: Patience) {
    super(url, { status, headers, setCookies: [], body: bodyOf() }, patience);
    this.location = location;
  }
}
