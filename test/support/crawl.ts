import { crawl } from '../../src/crawl/index.js';
import { fakeFetch } from './server.js';

/** Runs a crawl to its end, and sorts its events by type. */
export async function runCrawl(options) {
  const events = [];
  for await (const event of crawl(options)) events.push(event);
  const ofType = (type) => events.filter((event) => event.type === type);
  const urls = (type) =>
    ofType(type)
      .map(({ url }) => url)
      .sort();
  return {
    events,
    ofType,
    found: urls('found'),
    pages: urls('page'),
    errors: ofType('error'),
    skips: Object.fromEntries(ofType('skip').map(({ url, reason }) => [url, reason])),
    rows: (table) => ofType('record').flatMap((record) => (record.table === table ? [record.data] : [])),
    done: events.at(-1),
  };
}

export const A = 'http://a.test';

/** Paths as URLs of `a.test`, sorted. */
export const onA = (...paths) => paths.map((path) => A + path).sort();

/** A fetch for made-up hosts, in which a key that is only a path belongs to `a.test`. */
export function siteFetch(routes) {
  const entries = Object.entries(routes).map(([key, route]) => [key.startsWith('/') ? A + key : key, route]);
  return fakeFetch(Object.fromEntries(entries));
}

/** Crawls made-up hosts from `a.test`, to any depth. `asked` lists the URLs requested, but for robots.txt. */
export async function crawlSite(routes, options = {}) {
  const fetch = siteFetch(routes);
  const result = await runCrawl({ start: `${A}/`, depth: 'all', fetch, ...options });
  const asked = fetch.requests.map(({ url }) => url).filter((url) => !url.endsWith('/robots.txt'));
  return { ...result, requests: fetch.requests, asked };
}

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');

export const typed = (type, body = '') => ({ headers: { 'content-type': type }, body });

export const json = (value) => typed('application/json', JSON.stringify(value));
