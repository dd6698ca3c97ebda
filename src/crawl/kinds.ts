/** The first rule that fits names the kind. */
const RULES: [kind: string, mediaTypes: RegExp][] = [
  ['page', /^(text\/html|application\/xhtml\+xml)$/],
  ['feed', /^application\/((rss|atom|rdf)\+xml|feed\+json)$/],
  ['image', /^image\//],
  ['audio', /^audio\/|^application\/ogg$/],
  ['video', /^video\//],
  ['font', /^font\/|^application\/(x-)?font-|^application\/vnd\.ms-fontobject$/],
  ['style', /^text\/css$/],
  ['script', /^(text|application)\/(x-)?(java|ecma)script$|^application\/wasm$/],
  ['document', /^application\/(pdf|msword|rtf|postscript|epub\+zip|vnd\.(ms-|openxmlformats-|oasis\.opendocument))/],
  ['data', /[/+](json|xml|yaml)$|^text\/(csv|tab-separated-values)$|ndjson$/],
  ['archive', /^application\/(x-)?(zip|gzip|tar|bzip2?|xz|zstd|7z-compressed|vnd\.rar|rar-compressed)$/],
  ['text', /^text\//],
];

/** The last valid media type of a Content-Type header, in lower case and without parameters, as a browser takes it. */
export function statedMediaType(contentType = ''): string | undefined {
  const types = contentType
    .replace(/"[^"]*"/g, '')
    .toLowerCase()
    .split(',')
    .map((value) => value.split(';', 1)[0].trim());
  return types.findLast((type) => /^[\w.+-]+\/[\w.+-]+$/.test(type) && !type.endsWith('/unknown'));
}

/** The media type of a response that states none: that of a well-known extension, and otherwise HTML. */
export async function assumedMediaType(extension: string): Promise<string> {
  const usual = (await import('mime')).default.getType(extension);
  return usual !== null && kindOf(usual) !== 'other' ? usual : 'text/html';
}

/** The forms under which a user can name a media type: `image/png` and `image/*`. */
export function mediaTypeNames(mediaType: string): string[] {
  return [mediaType, `${mediaType.split('/', 1)[0]}/*`];
}

/** What a media type stands for. `overrides` maps media types, or ones like `image/*`, to kinds. */
export function kindOf(mediaType: string, overrides?: Record<string, string>): string {
  const overridden = overrides && mediaTypeNames(mediaType).find((name) => Object.hasOwn(overrides, name));
  if (overridden) return overrides[overridden];
  return RULES.find(([, mediaTypes]) => mediaTypes.test(mediaType))?.[0] ?? 'other';
}
