import { type CompiledSchema, compileSchema } from '../extract/schema/index.js';
import { encodingOfOption } from '../html/encoding/labels.js';
import { isHome, parseRequestUrl, stripUrl } from '../http/url.js';
import { compileRegExp, type Pattern, type PatternCompiler } from '../pattern.js';
import { checkRender, type RenderOptions } from '../render/options.js';
import { compileSelector } from '../select/selector.js';
import { digest } from './digest.js';
import { Filters, type TypeOfExtension } from './filters.js';
import { checkOptions } from './options/check.js';
import { compiledAt, InvalidCrawlOption, type OptionPath } from './options/mistake.js';
import { type CheckedOptions, type CrawlOptions, type CrawlTable, listOf } from './options/types.js';
import { Pagination } from './pagination.js';
import { compileTest, type Probe } from './probe.js';
import { readRequestInput } from './request-input.js';
import { type CrawlPattern, compileRewrite } from './rewrite.js';
import { type DomainOf, loadDomains, Scope } from './scope.js';
import type { CrawlRequest } from './task.js';
import { hostOf, isFileUrl, withoutFragment, withoutParams, withParam } from './url-parts.js';

/** What the host of a crawl decides, as against its user. */
export interface PlanSettings {
  /** Compiles every regular expression in the options. The default uses `RegExp`. */
  compilePattern?: PatternCompiler<CrawlPattern>;
  /** Values for options that are not given. */
  defaults?: Partial<CrawlOptions>;
}

/** A table, compiled. */
export interface TablePlan {
  name: string;
  match: Pattern | undefined;
  schema: CompiledSchema | undefined;
  /** Its CSV columns, where the schema alone decides them. */
  columns: string[] | undefined;
  key: string[] | undefined;
  minRecords: number;
}

/** Longer than any server takes, and short enough for a database key. */
const MAX_URL_LENGTH = 65_536;
const FROM_ROOT = /^\s*(?:file:\/\/)?\/(?!\/)/;
const CRAWLABLE = /^(?:https?|file):/;

/** Refuses an option that would do nothing without another. */
function checkPurposes(options: CheckedOptions): void {
  const makesText = options.markdown !== undefined || options.content === 'text' || options.content === 'markdown';
  for (const name of ['select', 'omit'] as const) {
    const selector = options[name];
    if (selector === undefined) continue;
    if (!makesText) throw new InvalidCrawlOption([name], 'needs "markdown", or "content" as text or markdown.');
    compiledAt([name], () => compileSelector(selector));
  }
  if (options.refresh && !options.cache) throw new InvalidCrawlOption(['refresh'], 'needs a "cache" to refresh.');
  if (listOf(options.output).length > 0 && !options.tables && !options.handler) {
    throw new InvalidCrawlOption(
      ['output'],
      'takes records, so it needs a schema or a handler. To save pages, use "mirror" or "markdown".',
    );
  }
}

/** A crawl's options, checked and compiled. It holds no progress, so a frontier and its fetchers can each have one. */
export class CrawlPlan {
  readonly options: CheckedOptions;
  readonly starts: CrawlRequest[];
  /** The start URLs as they were given, with any user name and password. */
  readonly origins: string[];
  /** Infinity for no limit. */
  readonly depth: number;
  readonly filters: Filters;
  /** A sitemap's URL is taken if it matches one of these, or if there are none. */
  readonly sitemapMatch: Pattern[];
  readonly tables: TablePlan[];
  readonly next: Pagination | undefined;
  readonly expect: Probe | undefined;
  readonly render: RenderOptions | undefined;
  readonly rewrite: ((text: string) => string)[];
  readonly #compilePattern: PatternCompiler<CrawlPattern> | undefined;
  readonly #domainOf: DomainOf | undefined;
  readonly #droppedKeys: string[];
  readonly #startScope: Scope;
  /** The start URLs by host, if there are `params` for them. */
  readonly #paramHomes: Map<string, URL> | undefined;

  constructor(options: CheckedOptions, settings: PlanSettings, typeOf: TypeOfExtension, domainOf?: DomainOf) {
    const { depth = options.mirror || options.markdown ? 'all' : 1, expect } = options;
    this.options = options;
    this.#compilePattern = settings.compilePattern;
    this.#domainOf = domainOf;
    this.#droppedKeys = listOf(options.dropParams);
    const given = this.#each('start', options.start, (input) => {
      const request = readRequestInput(input);
      return { ...request, url: parseRequestUrl(request.url).href };
    });
    this.origins = given.map(({ url }) => url);
    this.starts = given.map((request) => ({ ...request, url: stripUrl(new URL(request.url)).href }));
    this.#startScope = this.createScope();
    this.#paramHomes = options.params && new Map(this.starts.map(({ url }) => [hostOf(url), new URL(url)]));
    checkPurposes(options);
    for (const name of ['encoding', 'defaultEncoding'] as const) encodingOfOption(name, options[name]);
    this.depth = depth === 'all' ? Number.POSITIVE_INFINITY : depth;
    const include = this.#each('include', options.include, (source) => this.#pattern(source));
    const exclude = this.#each('exclude', options.exclude, (source) => this.#pattern(source));
    const [types, excludeTypes] = [listOf(options.types), listOf(options.excludeTypes)];
    this.filters = new Filters({ include, exclude, types, excludeTypes }, typeOf);
    this.render = checkRender(options.render);
    if (this.render && options.rewrite?.length) {
      throw new InvalidCrawlOption(
        ['rewrite'],
        'changes markup before it is parsed, and with "render" a tree is read.',
      );
    }
    this.tables = Object.entries(options.tables ?? {}).map(([name, table]) => this.#table(name, table));
    const { sitemaps } = options;
    const sitemapSources = typeof sitemaps === 'object' ? listOf(sitemaps.match) : [];
    this.sitemapMatch = sitemapSources.map((source) => compiledAt(['sitemaps', 'match'], () => this.#pattern(source)));
    this.next = this.#pagination();
    if (expect) this.expect = compiledAt(['expect'], () => compileTest(expect, this.#compilePattern));
    this.rewrite = this.#each('rewrite', options.rewrite, (rule) =>
      compileRewrite(this.#pattern(rule.pattern), rule.with),
    );
  }

  createScope(): Scope {
    const scope = new Scope(this.options.scope, this.#domainOf);
    for (const { url } of this.starts) scope.add(url);
    return scope;
  }

  /** A URL in the form by which the crawl knows it, or null if it is none that can be crawled. */
  cleanUrl(text: string, base?: string): string | null {
    const url = URL.parse(base === undefined ? text : this.asServed(text, base), base);
    return url && this.cleanResolved(url.href);
  }

  /** The same for a URL that is serialized already. */
  cleanResolved(href: string): string | null {
    if (!CRAWLABLE.test(href) || href.length > MAX_URL_LENGTH) return null;
    let url = withoutFragment(href);
    if (url.includes('@') && hostOf(url).includes('@')) url = stripUrl(new URL(url)).href;
    if (this.#paramHomes && url.includes('?')) url = this.#withoutOwnParams(url);
    return this.#droppedKeys.length > 0 ? withoutParams(url, (key) => this.#isDropped(key)) : url;
  }

  /** A link in a folder means what it would on a web server: `/` is the folder, and `//host` is on the web. */
  asServed(href: string, base: string): string {
    if (!isFileUrl(base)) return href;
    if (/^\s*\/\/[^/]/.test(href)) return `https:${href.trim()}`;
    const onDisk = FROM_ROOT.test(href) && URL.parse(href, 'file:///')?.href;
    const folder = this.#startScope.folderHolding(base);
    if (!onDisk || !folder || this.#startScope.allows(onDisk)) return href;
    return onDisk.replace('file:///', () => `file://${folder}`);
  }

  /** The URL after which a page's Markdown file is named. A file is known by its path below the start folder. */
  nameOf({ url, method, body }: CrawlRequest): string {
    if (isFileUrl(url)) return `file:///${this.#startScope.pathBelowStart(url)}${new URL(url).search}`;
    return method === undefined ? url : withParam(url, method, digest(body ?? ''));
  }

  /** Sites repeat a request's query in their links. `params` may be secret, and are added again when sending. */
  #withoutOwnParams(href: string): string {
    const home = this.#paramHomes?.get(hostOf(href));
    const url = home && new URL(href);
    if (!url || !isHome(url, home)) return href;
    const { params = {} } = this.options;
    const isOwn = (key: string): boolean =>
      Object.hasOwn(params, key) && url.searchParams.getAll(key).join('\n') === listOf(params[key]).join('\n');
    return withoutParams(href, isOwn);
  }

  #isDropped(key: string): boolean {
    return this.#droppedKeys.some((name) => (name.endsWith('*') ? key.startsWith(name.slice(0, -1)) : key === name));
  }

  #each<T, R>(name: string, value: T | readonly T[] | undefined, compile: (item: T) => R): R[] {
    return listOf(value).map((item, index) =>
      compiledAt(Array.isArray(value) ? [name, index] : [name], () => compile(item)),
    );
  }

  #pattern(source: string | RegExp): CrawlPattern {
    // With these flags a RegExp remembers where it last matched.
    if (source instanceof RegExp) return new RegExp(source, source.flags.replace(/[gy]/g, ''));
    return (this.#compilePattern ?? compileRegExp)(source);
  }

  #optionalPattern(path: OptionPath, source: string | RegExp | undefined): Pattern | undefined {
    return source === undefined ? undefined : compiledAt(path, () => this.#pattern(source));
  }

  #table(name: string, table: CrawlTable): TablePlan {
    const { handler } = this.options;
    if (!table.schema && !handler) throw new InvalidCrawlOption(['tables', name], 'needs a "schema".');
    const abilities = { follow: true, actions: this.render !== undefined, compilePattern: this.#compilePattern };
    const schema = table.schema && compiledAt(['tables', name, 'schema'], () => compileSchema(table.schema, abilities));
    const key = table.key === undefined ? undefined : listOf(table.key);
    const unknown = schema && !handler && key?.find((field) => !schema.columns.some(({ path }) => path[0] === field));
    if (unknown) throw new InvalidCrawlOption(['tables', name, 'key'], `the schema has no field "${unknown}".`);
    const columns = handler ? undefined : schema?.columns.map((column) => column.name);
    const match = this.#optionalPattern(['tables', name, 'match'], table.match);
    return { name, match, schema, columns, key, minRecords: table.minRecords ?? 0 };
  }

  #pagination(): Pagination | undefined {
    const { next: given, handler } = this.options;
    if (given === undefined) return undefined;
    const next = typeof given === 'string' ? { select: given } : given;
    const match = this.#optionalPattern(['next', 'match'], next.match);
    const pagination = new Pagination(next, match, this.starts, this.#compilePattern);
    if (pagination.isCounter && this.tables.length === 0 && !handler && !next.limit && !next.while) {
      throw new InvalidCrawlOption(
        ['next'],
        'a counter ends at a page without records, so it needs "tables" or a "limit".',
      );
    }
    return pagination;
  }
}

/** Checks and compiles a crawl's options. Throws `InvalidOption` or `InvalidSchema`, naming the place of the mistake. */
export async function planCrawl(input: unknown, settings: PlanSettings = {}): Promise<CrawlPlan> {
  const options = await checkOptions(input, settings.defaults);
  const hasFilters = [options.include, options.types, options.excludeTypes].some((rules) => rules !== undefined);
  const mime = hasFilters ? (await import('mime')).default : undefined;
  const domainOf = options.scope === 'site' ? await loadDomains() : undefined;
  return new CrawlPlan(options, settings, (extension) => mime?.getType(extension) ?? null, domainOf);
}
