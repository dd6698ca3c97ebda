import { Client } from 'trawlet';
import { afterAll, onTestFinished } from 'vitest';
import { startShop } from '../../examples/shop/server.js';

/** A rendering client that is closed when the current test ends. */
export function renderingClient(options = {}) {
  const client = new Client({ render: true, ...options });
  onTestFinished(() => client.close());
  return client;
}

/** One rendering client, and so one browser, for the tests of a file. */
export function sharedClient(options = {}) {
  const client = new Client({ render: true, ...options });
  afterAll(() => client.close());
  return client;
}

export async function openShop(options) {
  const shop = await startShop(options);
  onTestFinished(shop.close);
  return shop;
}

/** A page whose script is a module, so that it can await. It has `#out` to write to. */
export const pageWith = (script, markup = '') =>
  `<!doctype html><div id=out></div>${markup}<script type=module>${script}</script>`;

export const script = (body, headers = {}) => ({ body, headers: { 'content-type': 'text/javascript', ...headers } });

export const pathsOf = (site) => site.requests.map(({ path }) => path);

export const PRODUCTS = {
  each: '.product',
  fields: {
    id: { attr: 'data-id', type: 'int' },
    name: 'h3',
    path: { select: 'h3 a', attr: 'href' },
    price: { select: '.price', type: 'number' },
    oldPrice: { select: '.old-price', type: 'number' },
    facts: '.facts',
    soldOut: { select: '.sold-out', type: 'exists' },
    tags: { select: '.tag', all: true },
  },
};

export const DETAILS = {
  fields: {
    name: 'h1',
    price: { select: '.price', type: 'number' },
    specs: { select: 'dt', key: {}, value: '+ dd' },
    added: { select: 'time', type: 'date' },
    reviews: { select: '.review', all: true },
  },
};

/** Loads the whole list, then hovers over each product for its tooltip. */
export const TOOLTIPS = {
  each: '.product',
  actions: [{ repeat: [{ click: '.more' }] }],
  fields: { name: 'h3', made: { actions: [{ hover: 'h3' }], from: 'page', select: '.tooltip' } },
};

export const tooltipsOf = ({ catalog }) =>
  catalog
    .slice(0, catalog.size)
    .map(({ name, material, weightGrams }) => ({ name, made: `${material}, ${weightGrams} g` }));

/** Every list page of a shop, with each product's detail page. */
export function shopJob({ url }) {
  const link = {
    select: 'h3 a',
    attr: 'href',
    type: 'url',
    follow: { specs: DETAILS.fields.specs, reviews: DETAILS.fields.reviews },
  };
  const schema = { ...PRODUCTS, fields: { ...PRODUCTS.fields, link } };
  return { start: `${url}/products`, next: 'a.next', tables: { products: { schema } } };
}

/** The records of `shopJob` in order, without the link, which holds the shop's port. */
export const byId = (records) => records.map(({ link, ...rest }) => rest).sort((a, b) => a.id - b.id);
