import type { Scout } from '../html/encoding/decoder.js';
import { asDeclaredInAscii, encodingOfLabel } from '../html/encoding/labels.js';

const LONGEST_DECLARATION = 1024;

/** Reads the encoding from an XML declaration. */
export class DeclarationScout implements Scout {
  #opening = '';

  read(chunk: Uint8Array): string | null | undefined {
    this.#opening += String.fromCharCode(...chunk.subarray(0, LONGEST_DECLARATION));
    return this.#opening.includes('>') || this.#opening.length >= LONGEST_DECLARATION ? this.giveUp() : undefined;
  }

  giveUp(): string | null {
    const label = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)/i.exec(this.#opening)?.[1];
    return label === undefined ? null : asDeclaredInAscii(encodingOfLabel(label));
  }
}
