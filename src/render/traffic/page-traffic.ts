import type { Protocol } from 'devtools-protocol';
import { LimitError } from '../../errors.js';
import type { ParseOptions } from '../../html/options.js';
import type { Client } from '../../http/client.js';
import type { HttpRequest } from '../../http/options.js';
import { redirectLoopError } from '../../http/redirect.js';
import type { Redirect, Reply } from '../../http/reply.js';
import { isRetryable, statusError } from '../../http/retry.js';
import { stripUrl } from '../../http/url.js';
import { decodeDocument } from '../../select/document-parser.js';
import type { TabLease } from '../browser-pool.js';
import type { Session } from '../devtools/session.js';
import type { Blockable } from '../options.js';
import type { Shortfalls } from '../shortfalls.js';
import type { TabUser } from '../tab.js';
import { type Answer, answerOf, fulfilment } from './answer.js';
import type { AssetCache } from './asset-cache.js';
import { headersOf, isBlocked, isSameSite, requestOf } from './browser-request.js';
import type { Courier, Delivery } from './courier.js';
import { PendingRequests } from './pending-requests.js';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** What the traffic of one page needs. */
export interface TrafficSettings {
  client: Client;
  lease: TabLease;
  courier: Courier;
  cache: AssetCache;
  shortfalls: Shortfalls;
  block: readonly Blockable[];
  retries: number;
  parsing: ParseOptions;
  /** Ends the page with an error. */
  fail(reason: unknown): void;
}

/** The page has sent its visitor elsewhere while it loaded. */
export class Moved extends Error {
  readonly location: string;

  constructor(location: string) {
    super();
    this.location = location;
  }
}

const MAX_NAVIGATIONS = 20;
const MAKES_CONTENT = new Set(['Script', 'XHR', 'Fetch']);
const SHARED_BY_PAGES = new Set(['Script', 'Stylesheet', 'Image', 'Font']);

/** Answers every request of a tab from the client, so that all its rules hold in the browser. */
export class PageTraffic implements TabUser {
  readonly pending = new PendingRequests();
  /** The response of the document that the tab shows. */
  document: Reply;
  /** The documents that it showed before. */
  readonly earlier: Redirect[] = [];
  /** Until an action, a page that leaves for another counts as a redirect, which the caller follows by its own rules. */
  #hasActed = false;
  #navigations = 0;
  #first: Delivery | undefined;
  readonly #request: HttpRequest;
  readonly #settings: TrafficSettings;
  /** The URL of each request that was answered with a redirect. */
  readonly #redirected = new Map<string | undefined, string>();

  constructor(request: HttpRequest, first: Delivery, settings: TrafficSettings) {
    this.#request = request;
    this.#first = first;
    this.document = first.reply;
    this.#settings = settings;
  }

  beginAction(): void {
    this.#hasActed = true;
    this.#navigations = 0;
    this.#settings.courier.restart();
  }

  onStart(event: Protocol.Network.RequestWillBeSentEvent): void {
    if (!this.#first) this.pending.addIfAwaited(event);
  }

  onProgress(requestId: string, isOver: boolean): void {
    this.pending.advance(requestId, isOver);
  }

  onSocket(url: string): void {
    this.#settings.shortfalls.add('request_failed', `${url} is a WebSocket, which a rendered page cannot open.`, false);
  }

  onRequest(paused: Paused, session: Session): void {
    const { requestId, request, resourceType, frameId } = paused;
    const { lease, block } = this.#settings;
    const isNavigation = resourceType === 'Document' && frameId === lease.tab.targetId;
    const refuse = (): void => session.tell('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    // A link's `download` looks like a navigation, but is not one of the page's own requests.
    const isDownload = isNavigation && paused.networkId === undefined;
    // Until the document is asked for, requests are those of the tab's last page.
    if (isDownload || (!isNavigation && (this.#first || isBlocked(paused, block, this.document.url)))) {
      refuse();
      return;
    }
    if (isNavigation || MAKES_CONTENT.has(resourceType)) this.pending.add(requestId, request.url);
    (isNavigation ? this.#navigate(paused) : this.#loadPart(paused))
      .then((answer) => answer && session.send('Fetch.fulfillRequest', fulfilment(requestId, answer)).then(() => true))
      .catch(() => false)
      .then((isAnswered) => {
        if (!isAnswered) refuse();
        this.pending.advance(requestId, true);
      });
  }

  async #navigate(paused: Paused): Promise<Answer | undefined> {
    const { courier, retries, fail } = this.#settings;
    const { url, method, urlFragment = '' } = paused.request;
    try {
      const first = this.#first;
      this.#first = undefined;
      if (first) return await this.#show(first, this.#request);
      const request = await this.#prepare(paused, true);
      const isElsewhere = method === 'GET' && url !== this.document.url;
      if (isElsewhere && !this.#hasActed && this.earlier.length === 0) throw new Moved(url + urlFragment);
      if (++this.#navigations > MAX_NAVIGATIONS) throw redirectLoopError(this.#request.url, MAX_NAVIGATIONS);
      const delivery = await courier.deliver(request, method === 'GET' ? retries : 0);
      const { reply } = delivery;
      // A download or an empty answer leaves the page as it is.
      if (reply.location === undefined && reply.status < 400 && !isRenderable(reply)) return undefined;
      const { status, url: former, headers } = this.document;
      this.earlier.push({ status, url: former, headers });
      this.document = reply;
      if (reply.location === undefined) return await this.#show(delivery, request);
      this.#redirected.set(paused.requestId, url);
      return answerOf(reply, delivery.content);
    } catch (error) {
      fail(error);
      return undefined;
    }
  }

  async #show({ reply, content }: Delivery, request: HttpRequest): Promise<Answer> {
    const { client, lease, parsing } = this.#settings;
    await lease.browser.cookies.offer(new URL(reply.url), client.givenCookies(request));
    // The browser would guess at an encoding that is not declared, and know nothing of the user's.
    const { encoding } = decodeDocument(content, { ...parsing, format: 'html', contentType: reply.contentType });
    const type = /xhtml/i.test(reply.contentType ?? '') ? reply.contentType : `text/html; charset=${encoding}`;
    return answerOf({ status: reply.status, headers: { ...reply.headers, 'content-type': type ?? '' } }, content);
  }

  async #loadPart(paused: Paused): Promise<Answer | undefined> {
    const { client, courier, cache, lease, shortfalls, retries, fail } = this.#settings;
    const request = await this.#prepare(paused, false);
    const { url, method, from = '' } = request;
    const isShared = method === 'GET' && SHARED_BY_PAGES.has(paused.resourceType);
    const key = `${URL.parse(from)?.origin} ${request.anonymous} ${url}`;
    const cached = isShared && cache.get(key);
    if (cached) return cached;
    const makesContent = MAKES_CONTENT.has(paused.resourceType);
    const isVital = makesContent && isSameSite(url, this.document.url);
    const report = (error: unknown): void => {
      if (error instanceof LimitError && error.option === 'requests') fail(error);
      else if (makesContent)
        shortfalls.add('request_failed', `A request of the page failed: ${Object(error).message}`, isVital);
    };
    try {
      const { reply, content } = await courier.deliver(request, isVital && method === 'GET' ? retries : 0);
      // Other statuses are answers that a page may expect, as when it asks who is signed in.
      if (reply.status >= 400 && isRetryable(statusError(reply))) report(statusError(reply));
      if (reply.location !== undefined) this.#redirected.set(paused.requestId, url);
      if (reply.setCookies.length > 0) {
        await lease.browser.cookies.collect();
        await lease.browser.cookies.offer(new URL(this.document.url), client.givenCookies(this.#request));
      }
      const answer = answerOf(reply, content);
      if (isShared) cache.put(key, answer);
      return answer;
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  async #prepare(paused: Paused, isNavigation: boolean): Promise<HttpRequest> {
    const { browser, tab } = this.#settings.lease;
    const { cookie, origin, referer } = headersOf(paused);
    // A frame that hides where it is from counts as a stranger.
    const stated = [referer, origin].find((url) => url && URL.parse(url)) ?? 'about:blank';
    const initiator = paused.frameId === tab.targetId ? this.document.url : stated;
    const via = this.#redirected.get(paused.redirectedRequestId);
    const request = requestOf(paused, { page: this.#request, initiator, via, isNavigation });
    if (!request.anonymous && browser.cookies.differs(stripUrl(new URL(request.url)), cookie))
      await browser.cookies.collect();
    return request;
  }
}

/** Whether a response is a page for a browser. */
export function isRenderable({ status, contentType }: Reply): boolean {
  return status !== 204 && status !== 205 && /^\s*(text\/html|application\/xhtml\+xml|$)/i.test(contentType ?? '');
}
