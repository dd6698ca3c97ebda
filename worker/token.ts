import { timingSafeEqual } from 'hono/utils/buffer';
import { ApiError } from './api-error.js';
import type { Env } from './env.js';

export async function requireToken(request: Request, env: Env): Promise<void> {
  const expected = env.API_TOKEN?.trim();
  if (!expected) {
    throw new ApiError('not_configured', 'The service has no token. Set one with "wrangler secret put API_TOKEN".');
  }
  const given = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  if (given === undefined) throw new ApiError('unauthorized', 'Send the API token as "Authorization: Bearer TOKEN".');
  if (!(await timingSafeEqual(given, expected))) throw new ApiError('unauthorized', 'The API token is wrong.');
}
