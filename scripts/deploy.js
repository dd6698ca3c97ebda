// Deploys the Worker, and gives it an API token if it has none. Arguments go to `wrangler deploy`.
import { parseArgs } from 'node:util';
import { createToken, runWrangler } from './wrangler.js';

const args = process.argv.slice(2);
const targetOptions = { name: { type: 'string' }, env: { type: 'string', short: 'e' } };
const { values } = parseArgs({ args, options: targetOptions, strict: false });
const target = Object.keys(targetOptions).flatMap((name) => (values[name] ? [`--${name}`, values[name]] : []));

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (!(await runWrangler(['deploy', ...args], { show: true })).ok) process.exit(1);
if (values['dry-run']) process.exit();

const secrets = await runWrangler(['secret', 'list', '--format', 'json', ...target]);
if (!secrets.ok)
  fail(`${secrets.output}\nThe Worker is deployed, but its secrets could not be listed. Run this again.`);
if (secrets.output.includes('"API_TOKEN"')) {
  console.log('\nThe API token is unchanged.');
} else {
  const token = createToken();
  const saved = await runWrangler(['secret', 'put', 'API_TOKEN', ...target], { input: token });
  if (!saved.ok) fail(`${saved.output}\nThe Worker has no token, so it refuses every request. Run this again.`);
  console.log(`\nThe API token is shown only this once:\n\n  ${token}\n`);
}
