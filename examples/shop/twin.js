import { readFileSync } from 'node:fs';
import { markup } from './markup.js';
import { layout } from './pages.js';

const shell = () =>
  layout(
    'Shop',
    markup`<div id="app"></div><noscript>This shop needs JavaScript.</noscript>`,
    markup`<script type="module" src="/twin-app.js"></script>`,
  );

/** The routes by which the script-built twin differs: its pages are empty, and a script fills them from the API. */
export function twinRoutes(catalog, html) {
  const product = (_url, [, id]) => {
    const found = catalog.find(Number(id));
    return found && JSON.stringify(found);
  };
  return [
    [/^\/(products|browse|endless)$/, html, shell],
    [/^\/products\/(\d+)$/, html, (_url, [, id]) => catalog.find(Number(id)) && shell()],
    [/^\/twin-app\.js$/, 'text/javascript', () => readFileSync(new URL('twin-app.js', import.meta.url), 'utf8')],
    [/^\/api\/products\/(\d+)$/, 'application/json', product],
  ];
}
