import { InvalidOption } from '../errors.js';

export type Format = 'html' | 'xml' | 'json';

const FORMATS: Format[] = ['html', 'xml', 'json'];

/** A document's format: as stated, else by its media type, else by the extension of its address, else HTML. */
export function detectFormat(options: { format?: Format; contentType?: string | null; url?: string }): Format {
  const { format, contentType, url } = options;
  if (format !== undefined) {
    if (FORMATS.includes(format)) return format;
    throw new InvalidOption(`"format" must be one of ${FORMATS.join(', ')}, not ${JSON.stringify(format)}.`);
  }
  const subtype = contentType && /^[^;]*[/+](html|xml|json)\s*([;,]|$)/i.exec(contentType)?.[1];
  if (subtype) return subtype.toLowerCase() as Format;
  const path = url && /^(?:\w+:\/\/[^/?#]*)?([^?#]*)/.exec(url)?.[1];
  const extension = path && /\.(xml|rss|atom|rdf|svg|opml|json)$/i.exec(path)?.[1];
  if (!extension) return 'html';
  return extension.toLowerCase() === 'json' ? 'json' : 'xml';
}
