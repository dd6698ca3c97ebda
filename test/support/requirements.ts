import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';

const dataFolder = process.env.TRAWLET_TEST_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** A path inside the folder of public test suites and saved pages. */
export const dataPath = (...parts) => join(dataFolder, ...parts);

/** The full path of the first of these programs that is on PATH. */
function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const chromiumPath = findProgram('chromium', 'chromium-browser', 'google-chrome');

const present = {
  data: () => existsSync(dataFolder),
  chromium: () => chromiumPath,
};

/**
 * A suite that needs `data`, `chromium` or other programs on PATH. Without them it is skipped and says so; when
 * TRAWLET_REQUIRE_ALL is set it fails instead, unless TRAWLET_MAY_SKIP names what is missing.
 */
export function describeWith(needs, name, body) {
  const missing = needs.filter((need) => !(present[need]?.() ?? findProgram(need)));
  if (missing.length === 0) return describe(name, body);
  const message = `Skipped "${name}": it needs ${missing.join(' and ')}.`;
  return test(name, (context) => {
    const excused = missing.every((need) => process.env.TRAWLET_MAY_SKIP?.split(',').includes(need));
    if (process.env.TRAWLET_REQUIRE_ALL && !excused) throw new Error(message);
    console.warn(message);
    context.skip();
  });
}
