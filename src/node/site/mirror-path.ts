import { createHash } from 'node:crypto';
import { join } from 'node:path';

/** Holds what a mirror knows of each URL besides its body. No host's folder can have this name. */
export const RECORDS_FOLDER = '.trawlet';

/** File systems allow 255 bytes, and a name may still get a mark and an extension. */
const MAX_NAME_BYTES = 180;
const MAX_PATH_BYTES = 700;
const FORBIDDEN_ON_SOME_SYSTEM = /[\p{Cc}"*/:<>?\\|]|^\.|[. ]$/gu;
const HTML_EXTENSION = /\.x?html?$/i;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

export function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** A name that is one ordinary entry of a folder on every file system. */
function safeName(text: string): string {
  const name = text
    .replace(FORBIDDEN_ON_SOME_SYSTEM, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(WINDOWS_DEVICE, '$1_');
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name || '%';
  return `${[...name].slice(0, 30).join('')}~${digestOf(text).slice(0, 8)}${/\.\w{1,8}$/.exec(name)?.[0] ?? ''}`;
}

export function hostFolder({ hostname, port }: URL): string {
  return safeName(port ? `${hostname}+${port}` : hostname);
}

/** Puts `mark` before a name's extension. */
function marked(name: string, mark: string): string {
  const extension = /(?<=.)\.\w{1,8}$/.exec(name)?.[0] ?? '';
  return `${name.slice(0, name.length - extension.length)}${mark}${extension}`;
}

/**
 * Where a URL's body may go, relative to the mirror, best first. The first reads like the URL, so another URL may
 * hold it already. The others carry a digest of the URL; the last is for when a file has the name of a folder on the way.
 */
export function mirrorPaths(url: URL, form: 'html' | 'markdown' | 'other'): string[] {
  const segments = url.pathname.slice(1).split('/').map(decodeSegment);
  const last = segments.pop() || 'index';
  // With an extension, a page opens in a browser, and /a leaves the name "a" free for the folder of /a/b.
  const pageName = form !== 'other' && !HTML_EXTENSION.test(last) ? `${last}.html` : last;
  const name = form === 'markdown' ? pageName.replace(HTML_EXTENSION, '.md') : pageName;
  const plain = safeName(url.search ? marked(name, `@${url.search.slice(1)}`) : name);
  const unique = marked(plain, `~${digestOf(url.href).slice(0, 16)}`);
  const top = url.host ? hostFolder(url) : '';
  const folder = join(top, ...segments.map(safeName));
  const flat = join(top, unique);
  return Buffer.byteLength(folder) > MAX_PATH_BYTES ? [flat, flat] : [join(folder, plain), join(folder, unique), flat];
}
