import { crawl } from 'trawlet';
import { exportToFile, openStateFile } from 'trawlet/node';

await exportToFile([{ name: 'a' }], 'names.csv');
crawl({ start: 'https://a.test/', store: await openStateFile('state.db') });
