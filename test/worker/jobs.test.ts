import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { redirectTo, serve } from '../support/server.js';
import { eventually, gate, useWorker } from './support/service.js';

const worker = useWorker();
const post = { method: 'POST' };
const LIST = '<li>a<li>b<li>c<li>d<li>e, f';
const tables = { items: { schema: { each: 'li', fields: { name: {} } } } };

const createJob = (settings) => worker.json('/v1/jobs', { json: { name: 'job', ...settings } });
const update = (job, change) => worker.json(`/v1/jobs/${job.id}`, { method: 'PATCH', json: change });
const runsOf = (job) => worker.json(`/v1/jobs/${job.id}/runs`);
const run = (job) => worker.json(`/v1/jobs/${job.id}/run`, post);
const deliveryOf = async ({ id }) => (await worker.json(`/v1/crawls/${id}`)).webhook;

describe('runs', () => {
  test('a job runs by hand with its stored secrets, never twice at once, and keeps a history', async () => {
    const held = gate(LIST);
    const site = await serve({ '/': held.route });
    const job = await createJob({ options: { start: site.url, tables, headers: { authorization: 'Bearer s3cret' } } });
    const attempts = await Promise.all([1, 2, 3].map(() => worker.api(`/v1/jobs/${job.id}/run`, post)));
    expect(attempts.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
    const first = await attempts.find(({ ok }) => ok).json();
    held.open();
    await worker.lines(`/v1/crawls/${first.id}/events`);
    const second = await run(job);
    await worker.lines(`/v1/crawls/${second.id}/events`);
    const finished = { trigger: 'manual', status: 'done', stats: { records: 5 } };
    expect(await runsOf(job)).toMatchObject([
      { ...finished, crawlId: second.id },
      { ...finished, crawlId: first.id },
    ]);
    expect(site.requests.at(-1).headers.authorization).toBe('Bearer s3cret');

    await worker.api(`/v1/crawls/${first.id}`, { method: 'DELETE' });
    expect((await runsOf(job))[1]).toMatchObject({ ...finished, crawlId: null });
  });

  test('a schedule starts runs, skips while one is going, and stops when it is removed', async () => {
    const held = gate(LIST);
    const site = await serve({ '/': held.route });
    const job = await createJob({ options: { start: site.url, robots: false }, schedule: { cron: '* * * * * *' } });
    await eventually(async () => (await runsOf(job))[0]).toMatchObject({
      status: 'skipped',
      error: { code: 'conflict' },
    });
    await held.reached;
    expect(site.requests).toHaveLength(1);
    held.open();
    const doneCount = async () =>
      (await runsOf(job)).filter(({ status, trigger }) => status === 'done' && trigger === 'schedule').length;
    await eventually(doneCount).toBeGreaterThanOrEqual(2);
    expect(await update(job, { schedule: null })).toMatchObject({ schedule: null, nextRunAt: null });
  });
});

describe('a webhook', () => {
  async function runWith(hook, webhook = {}) {
    const site = await serve({ '/': LIST, '/hook': hook, '/other': 'ok' });
    const job = await createJob({
      options: { start: site.url, tables },
      webhook: { url: `${site.url}/hook`, ...webhook },
    });
    const sentTo = (target) => site.requests.filter(({ path }) => path === target);
    return { site, job, crawl: await run(job), sentTo };
  }

  test('gets signed JSON batches, and then word that the crawl has finished', async () => {
    const { job, crawl, sentTo } = await runWith('ok', { batchSize: 2 });
    await eventually(() => deliveryOf(crawl)).toMatchObject({ status: 'delivered', delivered: 5 });
    const messages = sentTo('/hook').map(({ body, headers }) => new Webhook(job.webhook.secret).verify(body, headers));
    const batches = messages.slice(0, -1).map(({ data }) => data.records.map(({ name }) => name));
    expect(batches).toEqual([['a', 'b'], ['c', 'd'], ['e, f']]);
    expect(messages[0]).toMatchObject({
      type: 'crawl.records',
      data: { crawlId: crawl.id, jobId: job.id, table: 'items' },
    });
    expect(messages.at(-1)).toMatchObject({ type: 'crawl.finished', data: { status: 'done', stats: { records: 5 } } });
    expect(new Set(sentTo('/hook').map(({ headers }) => headers['webhook-id'])).size).toBe(4);
  });

  test('gets CSV with a header row in each batch', async () => {
    const secret = `whsec_${Buffer.alloc(24, 7).toString('base64')}`;
    const { crawl, sentTo } = await runWith('ok', { format: 'csv', batchSize: 3, secret });
    await eventually(() => deliveryOf(crawl)).toMatchObject({ status: 'delivered' });
    const [first, second] = sentTo('/hook');
    expect([first.body, second.body]).toEqual(['name\r\na\r\nb\r\nc\r\n', 'name\r\nd\r\n"e, f"\r\n']);
    expect(second.headers).toMatchObject({ 'content-type': 'text/csv; charset=utf-8', 'trawlet-table': 'items' });
    expect(() => new Webhook(secret).verify(second.body, second.headers, { jsonParse: false })).not.toThrow();
  });

  test('that fails gets the same message again after a pause', async () => {
    let attempts = 0;
    const { crawl, sentTo } = await runWith((_, response) => response.writeHead(++attempts === 2 ? 500 : 204).end(), {
      batchSize: 3,
    });
    await eventually(() => deliveryOf(crawl)).toMatchObject({ status: 'delivered', delivered: 5, lastError: null });
    const [, failed, again] = sentTo('/hook');
    expect(again.headers['webhook-id']).toBe(failed.headers['webhook-id']);
    expect(JSON.parse(again.body).data).toEqual(JSON.parse(failed.body).data);
    expect(again.at - failed.at).toBeGreaterThanOrEqual(1000);
    expect(attempts).toBe(4);
  });

  test('that redirects is a visible failure, which a new target and a retry mend', async () => {
    const { site, job, crawl, sentTo } = await runWith(redirectTo('/other', 307));
    const failing = { status: 'retrying', delivered: 0, lastError: 'The target answered 307.' };
    await eventually(async () => (await runsOf(job))[0].webhook).toMatchObject(failing);
    expect(sentTo('/other')).toEqual([]);
    await update(job, { webhook: { url: `${site.url}/other` } });
    await worker.json(`/v1/crawls/${crawl.id}/webhook/retry`, post);
    await eventually(async () => (await runsOf(job))[0].webhook).toMatchObject({ status: 'delivered', delivered: 5 });
    const [{ body, headers }] = sentTo('/other');
    expect(new Webhook(job.webhook.secret).verify(body, headers).data.records).toHaveLength(5);
  });
});
