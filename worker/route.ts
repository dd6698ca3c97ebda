import type { Context } from 'hono';
import type { ZodObject, ZodType } from 'zod';
import type { Env } from './env.js';

export type RequestContext = Context<{ Bindings: Env }, '/:id'>;

export interface Reply {
  /** Default: 200. */
  status?: 201 | 204;
  /** Default: JSON. */
  mediaTypes?: string[];
  /** The reply, or each line of it. */
  schema?: () => ZodType;
}

/** One operation of the API. The router and the OpenAPI description are both made from these. */
export interface Route {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  /** Its `operationId`. */
  name: string;
  summary: string;
  query?: () => ZodObject;
  body?: () => ZodType;
  /** The body may instead be a document to read, with the parameters in the query. */
  takesDocument?: boolean;
  reply: Reply;
  handle(c: RequestContext): Promise<Response>;
}
