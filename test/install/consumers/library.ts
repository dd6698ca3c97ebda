import { type CrawlEvent, crawl, defineSchema, extract, type Node, parseHtml } from 'trawlet';

const schema = defineSchema({ each: 'li', fields: { price: { type: 'number', required: true } } });
for await (const { price } of extract('<li>1', schema)) {
  price satisfies number;
  // @ts-expect-error The record's type follows from the schema.
  price satisfies string;
}

const node: Node = parseHtml('<p>');
// @ts-expect-error Internal members are left out of the types.
node.borrow();

crawl({ start: 'https://a.test/' }) satisfies AsyncIterable<CrawlEvent>;
