import * as z from 'zod';
import { lazy } from './lazy.js';

const time = (): z.ZodISODateTime => z.iso.datetime();

const failureShape = lazy(() => z.object({ code: z.string(), message: z.string() }));

export const errorShape = lazy(() =>
  z.object({ error: failureShape().extend({ status: z.int().optional().describe("The origin's status.") }) }),
);

/** A line of a page route's reply: a result of `type`, an issue, or the last line. */
export function lineShape(type: string, fields: z.ZodRawShape): z.ZodType {
  return z.union([
    z.object({ type: z.literal(type), ...fields }),
    failureShape().extend({ type: z.enum(['issue', 'error']) }),
    z.object({ type: z.literal('done'), count: z.int() }),
  ]);
}

export const pagingShape = lazy(() =>
  z.strictObject({
    before: z.string().default('~').describe('The last id of the page before.'),
    limit: z.coerce.number().int().min(1).max(100).default(50),
  }),
);

const statsShape = lazy(() =>
  z.object({
    found: z.int(),
    pages: z.int(),
    records: z.int(),
    skipped: z.int(),
    errors: z.int(),
    requests: z.int(),
    bytes: z.int(),
    queued: z.int(),
    tables: z.record(z.string(), z.int()).describe('Records by table.'),
    rowsWritten: z.int().describe('Storage rows written by the crawl and its fetchers, as they are billed.'),
    fetchers: z.int().describe('Fetchers at work now.'),
  }),
);

export const deliveryShape = lazy(() =>
  z.object({
    status: z.enum(['sending', 'retrying', 'failed', 'delivered']),
    delivered: z.int().describe('Rows that the target has accepted.'),
    attempts: z.int().describe('Failed attempts at the current message.'),
    lastError: z.string().nullable(),
    nextAttemptAt: time().nullable(),
  }),
);

export const crawlShape = lazy(() =>
  z.object({
    id: z.string(),
    status: z.enum(['running', 'paused', 'done', 'failed']),
    start: z.array(z.string()).describe('The first ten start URLs.'),
    tables: z.array(z.string()),
    stats: statsShape(),
    createdAt: time(),
    finishedAt: time().nullable(),
    expiresAt: time().nullable().describe('When the results will be deleted.'),
    error: failureShape().optional(),
    jobId: z.string().optional(),
    webhook: deliveryShape().optional(),
  }),
);

export const runShape = lazy(() =>
  z.object({
    trigger: z.enum(['manual', 'schedule']),
    status: z.enum(['running', 'paused', 'done', 'failed', 'skipped', 'deleted']),
    crawlId: z.string().nullable(),
    startedAt: time(),
    finishedAt: time().nullable(),
    stats: statsShape().optional(),
    error: failureShape().optional(),
    webhook: deliveryShape().optional(),
  }),
);

export const scheduleShape = lazy(() =>
  z.strictObject({
    cron: z.string().max(200).describe('Five fields, or six with seconds first.'),
    timeZone: z.string().max(100).default('UTC').describe('An IANA name, such as Europe/Berlin.'),
  }),
);

export const webhookShape = lazy(() =>
  z.strictObject({
    url: z.url({ protocol: /^https?$/ }).max(2000),
    format: z.enum(['json', 'csv']).default('json'),
    batchSize: z.int().min(1).max(10_000).default(500),
    secret: z
      .string()
      .regex(/^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/, {
        error: 'Expected "whsec_" and 24 to 64 bytes in base64',
      })
      .optional()
      .describe('Signs the messages. If none is given one is made, and sent back only that once.'),
  }),
);

export const jobShape = lazy(() =>
  z.object({
    id: z.string(),
    name: z.string(),
    options: z.record(z.string(), z.unknown()).describe('The crawl options, but for those named in `hidden`.'),
    hidden: z.array(z.string()).describe('Options that are stored and never sent back.'),
    schedule: scheduleShape().nullable(),
    webhook: webhookShape().nullable(),
    createdAt: time(),
    nextRunAt: time().nullable(),
    lastRun: runShape().nullable(),
  }),
);

/** A crawl, as the API gives it. */
export type Crawl = z.output<ReturnType<typeof crawlShape>>;
/** How far a crawl's results have got on their way to a webhook. */
export type Delivery = z.output<ReturnType<typeof deliveryShape>>;
/** A saved job, as the API gives it. */
export type Job = z.output<ReturnType<typeof jobShape>>;
/** An entry in a job's history. */
export type Run = z.output<ReturnType<typeof runShape>>;
export type Schedule = z.output<ReturnType<typeof scheduleShape>>;
export type Webhook = Required<z.output<ReturnType<typeof webhookShape>>>;

export const isFinished = ({ status }: Crawl | Run): boolean => status !== 'running' && status !== 'paused';

export const isBeingSent = ({ status }: Delivery): boolean => status === 'sending' || status === 'retrying';

export const toTime = (milliseconds: number): string => new Date(milliseconds).toISOString();
