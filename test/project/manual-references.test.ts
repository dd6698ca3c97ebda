import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/command-table.js';
import { Command } from '../../src/cli/commander.js';
import { parseHtml } from '../../src/index.js';
import { runCommand } from '../support/command.js';
import { MANUAL } from '../support/manual.js';
import { projectPath, readProjectFile } from '../support/project.js';

const flagsByCommand = new Map();
for (const { name, load } of COMMANDS) {
  const command = new Command(name);
  (await load()).define(command);
  flagsByCommand.set(name, ['--help', '-h', ...command.options.flatMap(({ long, short }) => [long, short])]);
}
flagsByCommand.set('help', []).set('--help', []).set('--version', []);

/** The commands and flags that the `trawlet ...` lines of a text use, but that do not exist. */
function unknownWords(text) {
  const unquoted = text.replaceAll('\\\n', ' ').replace(/'[^'\n]*'|"[^"\n]*"/g, 'TEXT');
  return [...unquoted.matchAll(/(?:^|[|$(]|&&|npx) *trawlet ([a-z-]+)([^\n|#>;&]*)/gm)].flatMap(([, name, rest]) => {
    const known = flagsByCommand.get(name);
    if (!known) return [name];
    const flags = rest.match(/(?<=[ [])--?[a-zA-Z][\w-]*/g) ?? [];
    return flags.filter((flag) => !known.includes(flag)).map((flag) => `${name} ${flag}`);
  });
}

const rendered = (page) =>
  parseHtml(
    micromark(readProjectFile(page), { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
  );

const anchorsOf = (page) =>
  rendered(page)
    .findAll('h1, h2, h3, h4')
    .map((heading) =>
      heading
        .getText()
        .toLowerCase()
        .replaceAll(' ', '-')
        .replace(/[^\w-]/g, ''),
    );

function resolves(page, href) {
  const [path, anchor] = href.split('#');
  const target = path ? posix.join(posix.dirname(page), path) : page;
  return existsSync(projectPath(target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test('a made-up command or flag is noticed', () => {
  const lines = "trawlet scrape a.test\ncat a | trawlet select 'a --b' - \\\n  --attr x --colour | head -n 1";
  expect(unknownWords(lines)).toEqual(['scrape', 'select --colour']);
});

describe.each(MANUAL)('%s', (page) => {
  test('its command lines use commands and flags that exist', () => {
    const code = rendered(page).findAll('code');
    expect(code.flatMap((node) => unknownWords(node.getText()))).toEqual([]);
  });

  test('its relative links lead to files and headings that exist', () => {
    const hrefs = rendered(page)
      .findAll('a[href], img[src]')
      .map((node) => node.getAttribute('href') ?? node.getAttribute('src'));
    expect(hrefs.filter((href) => !/^\w+:/.test(href) && !resolves(page, href))).toEqual([]);
  });
});

test.each(['', ...COMMANDS.map(({ name }) => name)])('trawlet %s --help ends with examples', async (name) => {
  const { stdout } = await runCommand([name, '--help'].filter(Boolean));
  const [, examples] = stdout.split(/^Examples?:$/m);
  expect(examples).toContain(`trawlet ${name}`);
  expect(unknownWords(examples)).toEqual([]);
});
