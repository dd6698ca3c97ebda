import { readdirSync, realpathSync, type Stats } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { InvalidOption } from '../../errors.js';
import type { ClientOptions } from '../../http/options.js';
import type { Patience } from '../../http/patience.js';
import { Reply } from '../../http/reply.js';
import type { Cache, HeaderMap, WireResponse } from '../../http/transport.js';
import { fileBody, fileHeaders, isInside, localResponse, mediaTypeOf, statOf } from './file-response.js';
import { FolderMirror, keptIn } from './mirror.js';
import { decodeSegment, hostFolder } from './mirror-path.js';
import { isMadeByMirror, readRecord } from './mirror-record.js';

interface Saved {
  response: WireResponse;
  /** Relative to the cache. */
  file?: string;
}

/** Answers from a mirror, or from a site as wget saves it. Only a refresh writes to it. */
export class FolderCache implements Cache {
  readonly #root: string;
  readonly #refresh: boolean;
  /** Whether the cache has pages at its top, with no folder for their host. They are then the first host's. */
  readonly #isSite: boolean;
  #firstHost: string | undefined;

  private constructor(root: string, { refresh = false, origins }: ClientOptions) {
    this.#root = root;
    this.#refresh = refresh;
    this.#isSite = readdirSync(root).some((name) => /\.html?$/i.test(name));
    this.#firstHost = origins?.[0] && new URL(origins[0]).host;
  }

  static open(folder: string, options: ClientOptions): FolderCache {
    if (!statOf(folder)?.isDirectory()) throw new InvalidOption(`The cache ${folder} is not a folder.`);
    return new FolderCache(realpathSync(folder), options);
  }

  async holdsSite(url: string): Promise<boolean> {
    const site = new URL(url);
    return isMadeByMirror(this.#root, hostFolder(site)) || this.#siteFolder(site) !== undefined;
  }

  async answer(url: string, headers: HeaderMap, ask: () => Promise<Reply>, patience: Patience): Promise<Reply> {
    const saved = this.#recorded(url) ?? this.#savedByWget(new URL(url));
    if (!saved) return ask();
    const reply = this.#refresh
      ? await this.#refreshed(url, saved, headers, ask, patience)
      : new Reply(url, saved.response, patience);
    keptIn.set(reply, this.#root);
    return reply;
  }

  async #refreshed(
    url: string,
    saved: Saved,
    headers: HeaderMap,
    ask: () => Promise<Reply>,
    patience: Patience,
  ): Promise<Reply> {
    const { etag, 'last-modified': lastModified } = saved.response.headers;
    if (saved.file && etag) headers['if-none-match'] = etag;
    if (saved.file && lastModified) headers['if-modified-since'] = lastModified;
    const reply = await ask();
    if (reply.status === 304) {
      reply.cancel();
      return new Reply(url, { ...saved.response, setCookies: reply.setCookies, local: false }, patience);
    }
    if (reply.status === 200 || reply.location !== undefined) FolderMirror.open(this.#root).save(reply, saved.file);
    else if (reply.status === 404 || reply.status === 410) FolderMirror.open(this.#root).saveStatus(reply, saved.file);
    return reply;
  }

  #recorded(url: string): Saved | undefined {
    const record = readRecord(this.#root, url);
    if (!record) return undefined;
    const { status, headers, file, stale } = record;
    if (file !== undefined && !stale) return this.#file(join(this.#root, file), status, headers);
    return { response: localResponse(status, headers) };
  }

  #file(path: string, status: number, headers: HeaderMap | ((stats: Stats) => HeaderMap)): Saved | undefined {
    const stats = statOf(path);
    if (!stats?.isFile() || !isInside(this.#root, realpathSync.native(path))) return undefined;
    const known = typeof headers === 'function' ? headers(stats) : headers;
    return { response: localResponse(status, known, fileBody(path, stats.size)), file: relative(this.#root, path) };
  }

  /** The folder that wget made for the host, or the cache itself if it is that folder. */
  #siteFolder(url: URL): string | undefined {
    const names = [url.host, hostFolder(url)];
    this.#firstHost ??= url.host;
    const isTop = names.includes(basename(this.#root)) || (this.#isSite && url.host === this.#firstHost);
    // In a mirror's own folder the records decide: by its name alone, a.html could be the file of /a or of /a.html.
    const foreign = names.filter((name) => !isMadeByMirror(this.#root, name));
    const folder = foreign.map((name) => join(this.#root, name)).find((path) => statOf(path)?.isDirectory());
    return folder ?? (isTop ? this.#root : undefined);
  }

  /** wget keeps the query in the name, after "@" on Windows, and with --adjust-extension it adds ".html" to a page. */
  #savedByWget(url: URL): Saved | undefined {
    const site = this.#siteFolder(url);
    if (!site) return undefined;
    const decode = (text: string): string => decodeSegment(text).replaceAll('/', '%2F');
    const named = join(site, ...url.pathname.split('/').map(decode));
    if (!isInside(site, named)) return undefined;
    const isFolderUrl = url.pathname.endsWith('/');
    const path = isFolderUrl ? join(named, 'index.html') : named;
    const query = decode(url.search.slice(1));
    for (const name of query ? [`${path}?${query}`, `${path}@${query}`] : [path]) {
      const saved =
        this.#file(name, 200, (stats) => fileHeaders(mediaTypeOf(path), stats)) ??
        this.#file(`${name}.html`, 200, (stats) => fileHeaders('text/html', stats));
      if (saved) return saved;
    }
    if (isFolderUrl || query || !statOf(join(named, 'index.html'))) return undefined;
    return { response: localResponse(301, { location: `${url.origin}${url.pathname}/` }) };
  }
}
