// A user's own Worker, on the built package.
import { Hono } from 'hono';
import { app } from '../../../dist/worker.js';

export { CrawlObject, FetcherObject, RegistryObject, WebhookObject } from '../../../dist/worker.js';

export default new Hono().route('/tools/scraper', app);
