// Finds a document's encoding in the standard's order, and hands its bytes on as UTF-8.
import { loadTextDecoder } from '#runtime/libraries/text-decoder';
import { Byte } from '../../dom/ascii.js';
import { reportIssue } from '../../issue.js';
import type { ParseOptions } from '../options.js';
import { encodingOfContentType, encodingOfOption } from './labels.js';
import { endOfAscii, Utf8Check, wordsOf } from './utf8-check.js';

/** Looks for a declaration inside the document. It gives an encoding, null for none, or undefined to read on. */
export interface Scout {
  read(chunk: Uint8Array): string | null | undefined;
  giveUp(): string | null;
}

export interface DecodeOptions extends ParseOptions {
  /** The document was a string, so its bytes are UTF-8 whatever it declares. */
  wasText?: boolean;
}

const SIGNATURES: [encoding: string, bytes: number[], isMark: boolean][] = [
  ['utf-8', [0xef, 0xbb, 0xbf], true],
  ['utf-16be', [0xfe, 0xff], true],
  ['utf-16le', [0xff, 0xfe], true],
  // "<?", the start of an XML declaration.
  ['utf-16be', [0x00, 0x3c, 0x00, 0x3f], false],
  ['utf-16le', [0x3c, 0x00, 0x3f, 0x00], false],
];
/** A head that goes on for longer than this after its first non-ASCII byte is not waited for. */
const MOST_HELD_BYTES = 1024 * 1024;

const encoder = new TextEncoder();

export class DocumentDecoder {
  /** The encoding in force. Until one is found, this is the default. */
  encoding: string;
  readonly #options: DecodeOptions;
  readonly #output: (utf8: Uint8Array) => void;
  readonly #forced: string | null;
  readonly #makeScout: () => Scout;
  /** The first bytes, while they could still be a byte order mark. */
  #opening: Uint8Array | null = new Uint8Array(0);
  #scout: Scout | null = null;
  #held: Uint8Array[] = [];
  #heldBytes = 0;
  #transcoder: TextDecoder | null = null;
  #check: Utf8Check | null = null;

  constructor(options: DecodeOptions, makeScout: () => Scout, output: (utf8: Uint8Array) => void) {
    this.#options = options;
    this.#output = output;
    this.#makeScout = makeScout;
    this.#forced = encodingOfOption('encoding', options.encoding);
    this.encoding = encodingOfOption('defaultEncoding', options.defaultEncoding) ?? 'utf-8';
  }

  write(chunk: Uint8Array): void {
    if (this.#opening !== null) this.#open(this.#opening.length > 0 ? joined(this.#opening, chunk) : chunk, false);
    else if (this.#scout !== null) this.#explore(this.#scout, chunk);
    else this.#convert(chunk);
  }

  end(): void {
    if (this.#opening !== null) this.#open(this.#opening, true);
    if (this.#scout !== null) this.#settle(this.#scout.giveUp());
    if (this.#transcoder !== null) this.#output(encoder.encode(this.#transcoder.decode()));
    if (this.#check?.isComplete === false) this.#reportNotUtf8();
  }

  #open(bytes: Uint8Array, isLast: boolean): void {
    const signature = SIGNATURES.find(([, start]) => start.every((byte, i) => i >= bytes.length || bytes[i] === byte));
    const isWhole = signature !== undefined && bytes.length >= signature[1].length;
    if (signature !== undefined && !isWhole && !isLast) {
      this.#opening = new Uint8Array(bytes);
      return;
    }
    this.#opening = null;
    const { contentType, wasText } = this.#options;
    const marked = isWhole && signature[2] ? signature[0] : null;
    const known =
      marked ?? this.#forced ?? (wasText ? 'utf-8' : contentType ? encodingOfContentType(contentType) : null);
    if (known !== null || isWhole) this.#settle(known ?? (signature?.[0] as string));
    else this.#scout = this.#makeScout();
    this.write(isWhole && marked ? bytes.subarray(signature[1].length) : bytes);
  }

  /** ASCII reads the same in every encoding that a page can declare, so only what follows other bytes has to wait. */
  #explore(scout: Scout, chunk: Uint8Array): void {
    const declared = this.#heldBytes > MOST_HELD_BYTES ? scout.giveUp() : scout.read(chunk);
    if (declared !== undefined) {
      this.#settle(declared);
      this.#convert(chunk);
      return;
    }
    const plain = this.#heldBytes > 0 ? 0 : plainLength(chunk);
    if (plain > 0) this.#output(chunk.subarray(0, plain));
    if (plain < chunk.length) this.#held.push(new Uint8Array(chunk.subarray(plain)));
    this.#heldBytes += chunk.length - plain;
  }

  #settle(declared: string | null): void {
    const { defaultEncoding, wasText } = this.#options;
    this.#scout = null;
    this.encoding = declared ?? this.encoding;
    if (this.encoding === 'replacement') this.#output(encoder.encode('\uFFFD'));
    else if (this.encoding === 'utf-8') this.#check = declared || defaultEncoding ? null : new Utf8Check();
    else if (!wasText) this.#transcoder = new (loadTextDecoder())(this.encoding, { ignoreBOM: true });
    for (const chunk of this.#held.splice(0)) this.#convert(chunk);
  }

  #convert(chunk: Uint8Array): void {
    if (this.#check?.accepts(chunk) === false) this.#reportNotUtf8();
    if (this.#transcoder !== null) this.#output(encoder.encode(this.#transcoder.decode(chunk, { stream: true })));
    else if (this.encoding !== 'replacement') this.#output(chunk);
  }

  #reportNotUtf8(): void {
    this.#check = null;
    const message =
      `${this.#options.url ?? 'The document'} declares no encoding and is not valid UTF-8. ` +
      'Set "defaultEncoding" to the one it is in, such as "windows-1252".';
    reportIssue({ code: 'encoding', message }, this.#options.onIssue);
  }
}

/** How many bytes are ASCII, short of the escape with which ISO-2022-JP leaves it. */
function plainLength(chunk: Uint8Array): number {
  const ascii = endOfAscii(chunk, wordsOf(chunk), 0);
  const shift = chunk.subarray(0, ascii).indexOf(Byte.Escape);
  return shift < 0 ? ascii : shift;
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}
