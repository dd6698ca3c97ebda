import type { Node } from '../../dom/node.js';
import { CrawlError } from '../../errors.js';
import { Page } from '../../extract/page/index.js';
import { type ExtractedRecord, parseJson, responseTime } from '../../extract/schema/index.js';
import type { ParseOptions } from '../../html/options.js';
import type { Issue } from '../../issue.js';
import { decodeDocument } from '../../select/document-parser.js';
import { detectFormat } from '../../select/format.js';
import { kindOf } from '../kinds.js';
import type { Outcome, PageOutcome } from '../lease.js';
import type { CrawlPlan } from '../plan.js';
import type { Probe } from '../probe.js';
import { forbidsFollowing } from '../robots.js';
import type { Lead, Task } from '../task.js';
import { type HandlerResult, type HandlerState, runHandler } from './handler.js';
import { Harvest, type Stage } from './harvest.js';
import { PageLinks } from './page-links.js';
import { type Extraction, type LinkBase, type Questions, readStream, readTree } from './parse-body.js';

/** A response, however it was loaded. */
export interface LoadedPage {
  status: number;
  headers: Record<string, string>;
  /** The next chunk of the body, or null at its end. */
  read(): Promise<Uint8Array | null>;
  bytes(): Promise<Uint8Array>;
  /** The finished document, where a browser has made one. It is read in place of the bytes. */
  tree?: Node;
}

/** What a reader needs of its fetcher. */
export interface ReaderSettings {
  plan: CrawlPlan;
  userAgent: string;
  parsing: ParseOptions;
  stage: Stage;
  /** Resolves to the handler's state when the handler may run. */
  enterHandler(): Promise<HandlerState>;
}

const TEXT_KINDS = new Set(['page', 'feed', 'data', 'text', 'script', 'style']);
const MAX_ISSUES = 100;

/** Reads one page, in one pass, for all that the crawl asks of it. It leaves unread whatever nobody needs. */
export class PageReader {
  readonly harvest: Harvest;
  readonly #settings: ReaderSettings;
  readonly #task: Task;
  readonly #loaded: LoadedPage;
  readonly #outcome: PageOutcome;
  readonly #parsing: ParseOptions;
  readonly #isReported: boolean;
  readonly #isPaged: boolean;
  readonly #probes: Probe[];
  readonly #answers = new Map<Probe | undefined, unknown>();
  readonly #leads: Lead[] = [];
  #page: Page | undefined;
  #json: unknown;

  constructor(settings: ReaderSettings, task: Task, loaded: LoadedPage, mediaType: string) {
    const { next, expect, filters } = settings.plan;
    const { status, headers } = loaded;
    this.#settings = settings;
    this.#task = task;
    this.#loaded = loaded;
    this.#outcome = { type: 'page', status, mediaType, headers };
    this.#parsing = {
      ...settings.parsing,
      url: task.url,
      contentType: headers['content-type'],
      onIssue: this.#onIssue,
    };
    this.#isReported = task.role !== 'probe' && !task.duplicate && filters.omission(task.url, mediaType) === null;
    this.#isPaged = this.#isWalked && next?.appliesTo(task) === true;
    this.#probes = [expect, ...(this.#isPaged ? [next?.value, next?.more] : [])].filter((probe) => probe !== undefined);
    this.harvest = new Harvest(task.url, settings.stage, this.#isPaged && next?.isCounter);
  }

  async read(): Promise<Outcome> {
    const { plan, enterHandler } = this.#settings;
    const { status, headers, mediaType } = this.#outcome;
    if (this.#task.role === 'probe') return this.#outcome;
    const hasBody = status !== 204 && status !== 205 && this.#task.method !== 'HEAD';
    if (hasBody && (this.#loaded.tree || this.#isText(mediaType))) await this.#readBody();
    if (this.#handles && plan.options.handler) {
      const data = status < 400 ? { page: this.#page, json: this.#json } : { page: undefined, json: undefined };
      const state = await enterHandler();
      this.#takeHandled(await runHandler(plan.options.handler, plan, this.#task, { status, headers, state, ...data }));
    }
    if (this.#isPaged && !this.#turnPage()) return { type: 'read' };
    if (this.harvest.recordCount > 0) await this.harvest.sendRecords();
    if (this.#leads.length > 0) this.#outcome.continuations = this.#leads;
    return this.#outcome;
  }

  get #isWalked(): boolean {
    return this.#task.role === 'page' && !this.#task.duplicate;
  }

  get #handles(): boolean {
    return this.#isWalked && this.#isReported && this.#settings.plan.options.handler !== undefined;
  }

  /** JSON often comes as a download, so a page that the job names as data is read whatever its type. */
  #isText(mediaType: string): boolean {
    if (TEXT_KINDS.has(kindOf(mediaType))) return true;
    return mediaType === 'application/octet-stream' && this.#extractions().some(({ schema }) => schema.json);
  }

  async #readBody(): Promise<void> {
    const { plan } = this.#settings;
    const { mediaType } = this.#outcome;
    const isHtml = kindOf(mediaType) === 'page';
    const format = detectFormat(this.#parsing);
    const extractions = this.#extractions();
    const content = this.#isReported ? plan.options.content : undefined;
    const wantsJson = extractions.some(({ schema }) => schema.json) || this.#probes.some((probe) => probe.path);
    const isAsked = this.#handles || extractions.length + this.#probes.length > 0;
    const needsTree = this.#handles || (content && content !== 'raw') || (isHtml && format === 'xml');
    const isKept = needsTree || content || wantsJson || (format === 'json' && isAsked);
    const isRewritten = plan.rewrite.length > 0 && (isHtml || isAsked || isKept);
    const whole =
      isKept || isRewritten ? await this.#readWhole(content !== undefined || wantsJson || !isHtml) : undefined;
    const isMarkup = isHtml || format === 'xml' || this.#loaded.tree !== undefined;
    if (content === 'raw' || (content && !isMarkup)) this.#outcome.content = whole?.text;
    const looksLikeJson = wantsJson && /^\s*[{[]/.test(whole?.text ?? '');
    if (format === 'json' || looksLikeJson || (wantsJson && this.#mustBeJson(extractions))) {
      if (isAsked) this.#readJson(whole?.text ?? '', extractions);
    } else if (isMarkup || extractions.length > 0) {
      await this.#readMarkup(extractions, isHtml, whole, needsTree === true && isMarkup);
    }
  }

  /** The whole body, after `rewrite`. Its text is made only if `decodes`, or for rewriting. */
  async #readWhole(decodes: boolean): Promise<{ bytes: Uint8Array; text?: string; encoding?: string }> {
    const { rewrite } = this.#settings.plan;
    const bytes = await this.#loaded.bytes();
    if (!decodes && rewrite.length === 0) return { bytes };
    const { text: original, encoding } = decodeDocument(bytes, this.#parsing);
    const text = rewrite.reduce((rewritten, rule) => rule(rewritten), original);
    if (text === original) return { bytes, text };
    this.#parsing.encoding = 'utf-8';
    return { bytes: new TextEncoder().encode(text), text, encoding };
  }

  /** Whether a body that is not JSON is a mistake here, rather than a page that some other part of the job is for. */
  #mustBeJson(extractions: Extraction[]): boolean {
    const isAimedAt = this.#task.role === 'detail' || this.#task.start || this.#task.turn !== undefined;
    if (this.#outcome.status >= 400 || this.#settings.plan.expect?.path || extractions.length === 0) return false;
    const isNamed = this.#settings.plan.tables.some(({ schema, match }) => schema?.json && match?.test(this.#task.url));
    return extractions.every(({ schema }) => schema.json) && (isAimedAt || isNamed);
  }

  #readJson(text: string, extractions: Extraction[]): void {
    if (this.#outcome.status >= 400 && !/^\s*[{[]/.test(text)) return;
    this.#json = parseJson(text);
    for (const probe of this.#probes) this.#answers.set(probe, probe.path?.(this.#json)[0]);
    this.#checkExpectation(true);
    const isDetail = this.#task.role === 'detail';
    const facts = this.#facts();
    for (const { schema, onRecord } of extractions) {
      if (schema.json || isDetail || this.#task.start || this.#task.turn) {
        for (const record of schema.readJson(this.#json, facts)) onRecord(record);
      }
    }
  }

  async #readMarkup(
    tables: Extraction[],
    isHtml: boolean,
    whole: { bytes: Uint8Array; encoding?: string } | undefined,
    needsTree: boolean,
  ): Promise<void> {
    const { plan, userAgent } = this.#settings;
    const { status, headers, tree } = this.#loaded;
    const findsLinks = isHtml && this.#isWalked && (this.#task.depth < plan.depth || plan.options.links);
    const links = findsLinks ? new PageLinks(plan, userAgent) : undefined;
    const extractions = [...tables.filter(({ schema }) => !schema.json), ...this.#probeExtractions()];
    const questions: Questions = { extractions, links, facts: this.#facts() };
    let base: LinkBase | undefined;
    if (tree || needsTree) {
      const content = whole?.bytes ?? new Uint8Array();
      const response = { url: this.#task.url, status, headers: new Headers(headers), content, redirects: [] };
      this.#page = new Page(response, { ...this.#parsing, node: tree });
      base = readTree(this.#page.node, questions);
      if (this.#isReported && plan.options.content === 'text') this.#outcome.content = this.#page.text();
      if (this.#isReported && plan.options.content === 'markdown') this.#outcome.content = this.#page.markdown();
    } else if (links || extractions.length > 0) {
      const chunks = whole && [whole.bytes];
      const read = chunks ? async () => chunks.pop() ?? null : () => this.#loaded.read();
      base = await readStream(read, questions, this.#parsing, this.harvest);
    }
    if (isHtml) this.#checkExpectation(false);
    if (links && base) await this.#takeLinks(links, base.baseHref, whole?.encoding ?? base.encoding);
  }

  async #takeLinks(found: PageLinks, baseHref: string | null, encoding: string): Promise<void> {
    const { plan, userAgent } = this.#settings;
    const { links, refresh } = found.resolve(this.#task.url, baseHref, encoding);
    const directives = this.#outcome.headers['x-robots-tag'];
    const isForbidden =
      found.collector.nofollow || (directives !== undefined && forbidsFollowing(directives, userAgent));
    if (plan.options.links) this.#outcome.links = refresh ? [...new Set([refresh, ...links])] : links;
    if (refresh) this.#leads.push({ url: refresh });
    if (this.#task.depth >= plan.depth) return;
    await this.harvest.addUrls(isForbidden && plan.options.robots ? 'unfollowed' : 'links', links);
  }

  #extractions(): Extraction[] {
    const { tables } = this.#settings.plan;
    const { record, url } = this.#task;
    if (record) {
      const schema = tables.find(({ name }) => name === record.table)?.schema?.detail(record.follows[0].field);
      return schema ? [{ schema, onRecord: (detail) => void Object.assign(this.#outcome, { detail }) }] : [];
    }
    if (!this.#isWalked) return [];
    const isDocument = /html|xml|json/.test(this.#outcome.mediaType) || this.#task.start === true;
    return tables.flatMap(({ name, match, schema }) =>
      schema && (match ? match.test(url) : this.#isReported && isDocument)
        ? { schema, onRecord: (found: ExtractedRecord) => this.harvest.addRecord(name, found) }
        : [],
    );
  }

  #probeExtractions(): Extraction[] {
    return this.#probes.flatMap((probe) =>
      probe.schema ? { schema: probe.schema, onRecord: ({ data }) => void this.#answers.set(probe, data.value) } : [],
    );
  }

  /** A selector is asked of HTML only. A JSONPath is asked of HTML too, which is what a login form is. */
  #checkExpectation(isJson: boolean): void {
    const { expect, options } = this.#settings.plan;
    if (!expect || this.#outcome.status >= 400 || (isJson && !expect.path)) return;
    const answer = this.#answers.get(expect);
    if (answer !== undefined && answer !== null && answer !== false) return;
    throw new CrawlError('expect_failed', `${this.#task.url} has no match for "expect" (${options.expect}).`);
  }

  #takeHandled({ rows, leads, stop }: HandlerResult): void {
    for (const [table, data] of rows) this.harvest.addRecord(table, { data, issues: [], follows: [] });
    for (const lead of leads) this.#leads.push(lead);
    if (stop) this.#outcome.stop = true;
  }

  /** Queues the next page, if there is one. False means that this page only repeats the one before. */
  #turnPage(): boolean {
    const { plan } = this.#settings;
    const { next } = plan;
    const { recordCount, recordDigest: records } = this.harvest;
    const makesRecords = plan.tables.length > 0 || plan.options.handler !== undefined;
    if (!next || (next.isCounter && makesRecords && recordCount === 0)) return true;
    if (records && records === this.#task.turn?.previous) return false;
    const end = {
      headers: this.#outcome.headers,
      value: this.#answers.get(next.value),
      more: this.#answers.get(next.more),
    };
    const lead = next.after(this.#task, { ...end, records });
    const url = lead && plan.cleanUrl(lead.url, this.#task.url);
    if (lead && url) this.#leads.unshift({ ...lead, url });
    return true;
  }

  #facts(): Questions['facts'] {
    const now = responseTime({ get: (name) => this.#outcome.headers[name] ?? null });
    return { url: this.#task.url, now, onIssue: this.#onIssue };
  }

  readonly #onIssue = (issue: Issue): void => {
    const issues = this.#outcome.issues ?? [];
    if (issues.length < MAX_ISSUES && !issues.some(({ message }) => message === issue.message)) issues.push(issue);
    this.#outcome.issues = issues;
  };
}
