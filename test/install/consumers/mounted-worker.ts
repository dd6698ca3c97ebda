import { Hono } from 'hono';
import { app, type Env } from 'trawlet/worker';

export { CrawlObject, FetcherObject, RegistryObject, WebhookObject } from 'trawlet/worker';

export default new Hono<{ Bindings: Env }>().route('/scraper', app);
