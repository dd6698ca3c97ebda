import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { forbidsFollowing, isAllowed, MAX_ROBOTS_BYTES, parseRobots } from '../../src/crawl/robots.js';
import { fetchRobots } from '../../src/crawl/robots-fetch.js';
import { Client } from '../../src/http/client.js';
import { dataPath, describeWith } from '../support/requirements.js';
import { redirectTo, serve } from '../support/server.js';

const allows = (text, path, agent = 'trawlet/1.0') =>
  isAllowed(parseRobots(text, agent), new URL(path, 'https://a.test').href);

describeWith(['data'], 'public robots.txt files', () => {
  test('the standard verdicts of the specification tests hold, but a name with a digit is obeyed too', () => {
    const verdicts = JSON.parse(readFileSync(dataPath('robots/spec/cases.json'), 'utf8')).flatMap((file) =>
      file.expectations.filter((each) => !each.googleSpecific).map((each) => ({ ...each, file })),
    );
    const wrong = verdicts.filter(
      ({ file, url, userAgent, allowed }) =>
        isAllowed(parseRobots(Buffer.from(file.robotsBase64, 'base64'), userAgent), url) !== allowed,
    );
    // The standard allows no digit in a name, so the suite lets AB42bot pass "User-agent: AB42bot, Disallow: /".
    expect(wrong.map(({ url, userAgent, allowed }) => [userAgent, url, allowed])).toEqual([
      ['AB42bot', 'http://example.com/foo/bar', true],
      ['AB42bot', 'http://example.com/', true],
    ]);
    expect(verdicts).toHaveLength(231);
  });

  test('the rules of real files survive JSON', () => {
    const files = readdirSync(dataPath('robots/real')).map((name) => readFileSync(dataPath('robots/real', name)));
    const parsed = files.map((file) => parseRobots(file, 'trawlet'));
    expect(JSON.parse(JSON.stringify(parsed))).toEqual(parsed);
    expect(parsed.filter(({ rules }) => rules.length > 0).length).toBeGreaterThan(files.length / 2);
  });

  test('a file in UTF-16 reads like its twin in UTF-8', () => {
    const [utf8, ...others] = ['utf8', 'utf16le', 'utf16be'].map((name) =>
      parseRobots(readFileSync(dataPath(`robots/edge/robots-with-${name}-bom.txt`)), 'trawlet'),
    );
    expect(utf8.rules).not.toEqual([]);
    expect(others).toEqual([utf8, utf8]);
  });
});

describe('rules', () => {
  test.each([
    ['/*?', '/list', true],
    ['/*?', '/list?p=2', false],
    ['/*.pdf$', '/a.pdf', false],
    ['/*.pdf$', '/a.pdf?x', true],
    ['/ab*b$', '/ab', true],
    ['/à', '/à/x', false],
    ['/%7ejoe', '/~joe', false],
    ['/~joe', '/%7Ejoe', false],
    ['/a%2fb', '/a/b', true],
    ['/a b', '/a b', false],
    ['/a|b', '/a%7Cb', false],
    ['/file-%2A.html', '/file-*.html', false],
    ['/price$list', '/price$list', false],
  ])('Disallow: %s, asked for %s, allows: %s', (pattern, path, expected) => {
    expect(allows(`User-agent: *\r\nDisallow: ${pattern}  \r\n`, path)).toBe(expected);
  });

  test('the group that names the crawler replaces the general one, whatever the form of the User-Agent', () => {
    const text = 'User-agent: *\nDisallow: /\nUser-agent: Trawlet\nDisallow:';
    expect(allows(text, '/a')).toBe(true);
    expect(allows(text, '/a', 'Mozilla/5.0 (compatible; trawlet/2; +https://a.test)')).toBe(true);
    expect(allows(text, '/a', 'trawler')).toBe(false);
  });

  test('Crawl-delay belongs to its group, and sitemaps to the file', () => {
    const text = 'Sitemap: /s.xml\nUser-agent: other\nCrawl-delay: 9\nDisallow: /\nUser-agent: *\nCrawl-delay: 0.5';
    expect(parseRobots(text, 'trawlet')).toEqual({ rules: [], crawlDelay: 500, sitemaps: ['/s.xml'] });
  });

  test('a pattern full of wildcards is decided without backtracking', () => {
    expect(allows(`User-agent: *\nDisallow: /${'*a'.repeat(5000)}*b$`, `/${'a'.repeat(50_000)}`)).toBe(true);
  });

  test('a rule that the size limit cuts is left out', () => {
    const start = 'User-agent: *\nDisallow: /early\n#'.padEnd(MAX_ROBOTS_BYTES - '\nDisallow: /'.length, 'x');
    expect(parseRobots(`${start}\nDisallow: /late`, 'trawlet').rules).toEqual([['/early', false]]);
  });
});

test.each([
  ['noindex, NOFOLLOW', true],
  ['none', true],
  ['noindex', false],
  ['max-image-preview: none', false],
  ['otherbot: noindex, nofollow', false],
  ['otherbot: noindex, trawlet: nofollow', true],
])('the robots directive "%s" forbids following: %s', (directives, expected) => {
  expect(forbidsFollowing(directives, 'trawlet/1.0')).toBe(expected);
});

describe('fetchRobots', () => {
  const robotsOf = async (routes) => fetchRobots(new Client({ retries: 0 }), `${(await serve(routes)).url}/deep/page`);

  test('follows a redirect', async () => {
    const robots = await robotsOf({ '/robots.txt': redirectTo('/r'), '/r': 'User-agent: *\nDisallow: /x' });
    expect(robots.rules).toEqual([['/x', false]]);
  });

  test.each([[{ status: 404 }], [{ status: 403 }], [redirectTo('/robots.txt')]])(
    'allows all after %j',
    async (route) => {
      expect(await robotsOf({ '/robots.txt': route })).toEqual({ rules: [], sitemaps: [] });
    },
  );

  test.each([429, 503])('throws after %i', async (status) => {
    await expect(robotsOf({ '/robots.txt': { status } })).rejects.toMatchObject({ code: 'http_status', status });
  });
});
