/** Why a text gave no value. `reason` continues a sentence that starts with the text. */
export class Unreadable {
  readonly code: 'unconvertible' | 'ambiguous';
  readonly reason: string;

  constructor(reason: string, code: Unreadable['code'] = 'unconvertible') {
    this.code = code;
    this.reason = reason;
  }
}
