import type { CompiledSchema } from 'trawlet';
import type * as z from 'zod';
import { queryOf, readData, validate } from '../input.js';
import { lazy } from '../lazy.js';
import { MAX_BUFFER_BYTES } from '../limits.js';
import { Reading } from '../reading.js';
import type { Reply, RequestContext, Route } from '../route.js';
import { type OpenDocument, openDocument, postedOnly, type SourceInput, sourceQuery } from '../source.js';

/** What a page route is given. It checks what it can before it calls `open`, so that a mistake costs no download. */
export interface PageCall<Input> {
  c: RequestContext;
  input: Input & SourceInput;
  reading: Reading;
  /** A rendered page is read with `schema` while it is open in the browser. */
  open(schema?: CompiledSchema): Promise<OpenDocument>;
}

interface PageRoute<Shape extends z.ZodRawShape> {
  name: string;
  summary: string;
  /** Its parameters, besides those of the source. */
  parameters(): Shape;
  /** A parameter that it cannot do without. When the query has it, the body of a POST is the document. */
  needs?: string;
  reply: Reply;
  /** Answers, and ends `reading` when it has. */
  read(call: PageCall<z.output<z.ZodObject<Shape>>>): Promise<Response>;
}

function carriesDocument(request: Request, needs: string | undefined): boolean {
  if (request.method !== 'POST') return false;
  if (needs) return new URL(request.url).searchParams.has(needs);
  return !/^application\/json\b/i.test(request.headers.get('content-type') ?? '');
}

/** The GET and the POST of a route that reads one document. */
export function pageRoute<Shape extends z.ZodRawShape>(route: PageRoute<Shape>): Route[] {
  const { name, summary, reply } = route;
  const query = lazy((): z.ZodObject => sourceQuery().extend(route.parameters()));
  const body = lazy(() => query().extend(postedOnly()));

  async function handle(c: RequestContext): Promise<Response> {
    const request = c.req.raw;
    const posted = carriesDocument(request, route.needs) ? request : undefined;
    const inQuery = posted || request.method !== 'POST';
    const checked = inQuery
      ? validate(query(), queryOf(request))
      : validate(body(), { ...queryOf(request), ...Object(await readData(request, MAX_BUFFER_BYTES)) });
    const input = checked as z.output<z.ZodObject<Shape>> & SourceInput;
    const reading = new Reading(request);
    try {
      return await route.read({
        c,
        input,
        reading,
        open: (schema) => openDocument(input, posted, c.env, reading, schema),
      });
    } catch (error) {
      reading.end();
      throw error;
    }
  }

  const common = { path: `/v1/${name}`, summary, query, reply, handle };
  return [
    { ...common, method: 'GET', name },
    { ...common, method: 'POST', name: `${name}Posted`, body, takesDocument: true },
  ];
}
