import { loadTextDecoder } from '#runtime/libraries/text-decoder';
import { InvalidOption } from '../../errors.js';

/** Labels of encodings so unsafe that a browser shows one replacement character in place of the page. */
const REPLACEMENT_LABEL = /^\s*(csiso2022kr|hz-gb-2312|iso-2022-(cn|cn-ext|kr)|replacement)\s*$/i;

/** The standard's lower-case name for an encoding label, or null if there is no such encoding. */
export function encodingOfLabel(label: string): string | null {
  if (/^utf-?8$/i.test(label)) return 'utf-8';
  if (REPLACEMENT_LABEL.test(label)) return 'replacement';
  const Decoder = loadTextDecoder();
  try {
    return new Decoder(label).encoding;
  } catch {
    return null;
  }
}

export function encodingOfOption(name: string, label: string | undefined): string | null {
  if (label === undefined) return null;
  const encoding = encodingOfLabel(label);
  if (encoding !== null) return encoding;
  throw new InvalidOption(
    `"${name}": ${JSON.stringify(label)} is not an encoding. Use a label such as "windows-1252".`,
  );
}

/** The encoding that a Content-Type header, or the `content` of a meta element, names. A comma joins repeated headers. */
export function encodingOfContentType(contentType: string): string | null {
  const found = /charset[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r ;,]*))/i.exec(contentType);
  return found && encodingOfLabel(found[1] ?? found[2] ?? found[3]);
}

/** A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
export function asDeclaredInAscii(encoding: string | null): string | null {
  if (encoding === 'x-user-defined') return 'windows-1252';
  return encoding?.startsWith('utf-16') ? 'utf-8' : encoding;
}
