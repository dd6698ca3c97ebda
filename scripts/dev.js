// Runs the Worker and the example shop on loopback. Arguments go to `wrangler dev`: npm run dev -- --port 9000
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { startShop } from '../examples/shop/server.js';
import { serveLocalBrowser } from './local-browser.js';
import { createToken, projectFolder, startWranglerDev } from './wrangler.js';

/** The settings in .dev.vars, which gets a token on first use. */
function localSettings() {
  const file = join(projectFolder, '.dev.vars');
  const saved = existsSync(file) ? parseEnv(readFileSync(file, 'utf8').trim()) : {};
  const settings = { API_TOKEN: createToken(), ALLOW_PRIVATE_HOSTS: 'true', ...saved };
  const missing = Object.keys(settings).filter((name) => !(name in saved));
  const lines = missing.map((name) => `${name}=${settings[name]}\n`);
  if (lines.length > 0) appendFileSync(file, `\n${lines.join('')}`, { mode: 0o600 });
  return settings;
}

async function browserArguments() {
  try {
    return ['--var', `BROWSER_URL:${await serveLocalBrowser()}`];
  } catch (error) {
    console.warn(`Pages will not be rendered. ${error.message}`);
    return [];
  }
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());

const { API_TOKEN: token, BROWSER_URL } = localSettings();
const args = [...(BROWSER_URL ? [] : await browserArguments()), ...process.argv.slice(2)];
const shop = await startShop();
const worker = await startWranglerDev(args, { show: true }).catch(() => process.exit(1));

console.log(`
Studio        ${worker.url}/#token=${encodeURIComponent(token)}
Example shop  ${shop.url}/products

curl -H "Authorization: Bearer ${token}" "${worker.url}/v1/links?url=${shop.url}/"
`);

const [status] = await worker.exited;
process.exit(status ?? 1);
