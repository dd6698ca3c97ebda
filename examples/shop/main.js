import { parseArgs } from 'node:util';
import { startShop } from './server.js';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: '8080' },
    products: { type: 'string', default: '48' },
    'page-size': { type: 'string', default: '12' },
    latency: { type: 'string', default: '0' },
    scripted: { type: 'boolean', default: false },
  },
});

const shop = await startShop({
  port: Number(values.port),
  products: Number(values.products),
  pageSize: Number(values['page-size']),
  latency: Number(values.latency),
  scripted: values.scripted,
});
console.log(`The example shop is at ${shop.url}/`);
