// These read URLs that are already serialized by the URL standard, for a fraction of the cost of parsing them again.

function pathStart(url: string): number {
  return url.indexOf('/', url.indexOf('//') + 2);
}

/** The host with its port, if that is not the scheme's own. Empty for a file. */
export function hostOf(url: string): string {
  return url.slice(url.indexOf('//') + 2, pathStart(url));
}

export function originOf(url: string): string {
  return url.slice(0, pathStart(url));
}

/** The path, without the query. */
export function pathOf(url: string): string {
  const query = url.indexOf('?');
  return url.slice(pathStart(url), query < 0 ? url.length : query);
}

/** The lower-case extension of the path's last segment, or ''. */
export function extensionOf(url: string): string {
  return /\.([a-z\d]{1,12})$/i.exec(pathOf(url))?.[1].toLowerCase() ?? '';
}

export function isFileUrl(url: string): boolean {
  return url.startsWith('file:');
}

export function withoutFragment(url: string): string {
  const hash = url.indexOf('#');
  return hash < 0 ? url : url.slice(0, hash);
}

/** The query's `key=value` pairs as they are written, so that the ones left alone keep their bytes. */
function queryPairs(url: string): [base: string, pairs: string[]] {
  const query = url.indexOf('?');
  if (query < 0) return [url, []];
  return [url.slice(0, query), query === url.length - 1 ? [] : url.slice(query + 1).split('&')];
}

function keyOf(pair: string): string {
  return new URLSearchParams(pair).keys().next().value ?? '';
}

/** Removes the query keys that `drops` accepts. */
export function withoutParams(url: string, drops: (key: string) => boolean): string {
  const [base, pairs] = queryPairs(url);
  const kept = pairs.filter((pair) => !drops(keyOf(pair)));
  if (kept.length === pairs.length) return url;
  return kept.length === 0 ? base : `${base}?${kept.join('&')}`;
}

/** Sets a query key, in its place if it is there. */
export function withParam(url: string, key: string, value: string): string {
  const [base, pairs] = queryPairs(url);
  const index = pairs.findIndex((pair) => keyOf(pair) === key);
  const name = index < 0 ? encodeURIComponent(key) : pairs[index].split('=')[0];
  pairs[index < 0 ? pairs.length : index] = `${name}=${encodeURIComponent(value)}`;
  return new URL(`${base}?${pairs.join('&')}`).href;
}
