import { Client } from 'trawlet';
import * as z from 'zod';
import { accepted } from '../api-error.js';
import { clientOptions } from '../client.js';
import { registryOf } from '../env.js';
import { queryOf, readData, validate } from '../input.js';
import { lazy } from '../lazy.js';
import type { JobChange } from '../objects/job-table.js';
import { checkOptions, optionsShape, type StoredOptions } from '../plan.js';
import type { RequestContext, Route } from '../route.js';
import { checkSchedule } from '../schedule.js';
import { crawlShape, jobShape, pagingShape, runShape, scheduleShape, webhookShape } from '../shapes.js';

const newJobShape = lazy(() =>
  z.strictObject({
    name: z.string().trim().min(1).max(200),
    options: optionsShape() as z.ZodType as z.ZodType<StoredOptions>,
    schedule: scheduleShape().nullable().optional(),
    webhook: webhookShape().nullable().optional(),
  }),
);

const jobChangeShape = lazy(() => newJobShape().partial());

/** A job or a change of one. Its options must compile, its schedule must ever come, and its target be allowed. */
async function readJob<Shape extends z.ZodType<JobChange>>(c: RequestContext, shape: Shape): Promise<z.output<Shape>> {
  const data = await readData(c.req.raw);
  const given = Object(data).options;
  // The crawl's own check goes first, as it says best what is wrong with options.
  const options = given === undefined ? {} : { options: await checkOptions(given, c.env) };
  const job = validate(shape, data);
  if (job.schedule) await checkSchedule(job.schedule);
  if (job.webhook) await new Client(clientOptions(c.env)).checkAddress(job.webhook.url);
  return { ...job, ...options };
}

export const jobRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/jobs',
    name: 'createJob',
    summary: 'Save crawl options under a name, with a schedule and a webhook',
    body: newJobShape,
    reply: { status: 201, schema: jobShape },
    async handle(c) {
      const job = await readJob(c, newJobShape());
      return c.json(await accepted(registryOf(c.env).createJob(job)), 201);
    },
  },
  {
    method: 'GET',
    path: '/v1/jobs',
    name: 'listJobs',
    summary: 'List jobs, newest first',
    query: pagingShape,
    reply: { schema: () => z.array(jobShape()) },
    async handle(c) {
      const { before, limit } = validate(pagingShape(), queryOf(c.req.raw));
      return c.json(await registryOf(c.env).listJobs(before, limit));
    },
  },
  {
    method: 'GET',
    path: '/v1/jobs/:id',
    name: 'getJob',
    summary: 'A job, without its secrets',
    reply: { schema: jobShape },
    handle: async (c) => c.json(await accepted(registryOf(c.env).getJob(c.req.param('id')))),
  },
  {
    method: 'PATCH',
    path: '/v1/jobs/:id',
    name: 'updateJob',
    summary: 'Replace the given parts of a job. Null removes the schedule or the webhook',
    body: jobChangeShape,
    reply: { schema: jobShape },
    async handle(c) {
      const change = await readJob(c, jobChangeShape());
      return c.json(await accepted(registryOf(c.env).updateJob(c.req.param('id'), change)));
    },
  },
  {
    method: 'DELETE',
    path: '/v1/jobs/:id',
    name: 'deleteJob',
    summary: 'Delete a job and its history. Its crawls stay',
    reply: { status: 204 },
    async handle(c) {
      await accepted(registryOf(c.env).deleteJob(c.req.param('id')));
      return c.body(null, 204);
    },
  },
  {
    method: 'POST',
    path: '/v1/jobs/:id/run',
    name: 'runJob',
    summary: 'Run a job now, unless its last run is unfinished',
    reply: { status: 201, schema: crawlShape },
    handle: async (c) => c.json(await accepted(registryOf(c.env).runJob(c.req.param('id'))), 201),
  },
  {
    method: 'GET',
    path: '/v1/jobs/:id/runs',
    name: 'listRuns',
    summary: "A job's latest runs, newest first",
    reply: { schema: () => z.array(runShape()) },
    handle: async (c) => c.json(await accepted(registryOf(c.env).listRuns(c.req.param('id')))),
  },
];
