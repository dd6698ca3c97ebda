import { PAGE_PARTS, Page, readPage, suggestSchema } from 'trawlet';
import * as z from 'zod';
import type { Route } from '../route.js';
import { parseOptions, readWhole } from '../source.js';
import { type PageCall, pageRoute } from './page-route.js';

/** Answers with what `describe` makes of the whole page, and the issues met on the way. */
async function pageReply(call: PageCall<unknown>, describe: (page: Page) => object): Promise<Response> {
  const { c, input, reading } = call;
  const document = await call.open();
  const page = new Page(await readWhole(document, reading), parseOptions(input, document, reading));
  const answer = { url: document.url, ...describe(page) };
  reading.end();
  return c.json(reading.issues.length > 0 ? { ...answer, issues: reading.issues } : answer);
}

const partRoute = pageRoute({
  name: 'page',
  summary: "A page's summary, Markdown, text, tables, forms or other parts",
  parameters: () => ({
    part: z.enum(PAGE_PARTS).default('summary'),
    select: z.string().optional().describe('Reads only the elements that match this selector.'),
    omit: z.string().optional().describe('Leaves out the elements that match this selector.'),
    clean: z.union([z.boolean(), z.stringbool()]).optional().describe('Runs the cleaner first.'),
  }),
  reply: {
    schema: () =>
      z.looseObject({ url: z.string(), data: z.unknown().optional().describe('The part, unless it is the summary.') }),
  },
  read: (call) =>
    pageReply(call, (page) => {
      const data = readPage(page, call.input);
      return call.input.part === 'summary' ? Object(data) : { data };
    }),
});

const suggestRoute = pageRoute({
  name: 'suggest',
  summary: "Schemas for a page's repeated records, best first",
  parameters: () => ({ limit: z.coerce.number().int().min(1).max(20).optional() }),
  reply: {
    schema: () =>
      z.object({
        url: z.string().optional(),
        suggestions: z.array(z.object({ schema: z.looseObject({}), count: z.int(), next: z.string().optional() })),
      }),
  },
  read: (call) => pageReply(call, ({ node }) => ({ suggestions: suggestSchema(node, { limit: call.input.limit }) })),
});

export const pageRoutes: Route[] = [...partRoute, ...suggestRoute];
