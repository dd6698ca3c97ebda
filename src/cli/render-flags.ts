import { InvalidOption } from '../errors.js';
import type { Action } from '../extract/schema/actions.js';
import type { Blockable, RenderOptions } from '../render/options.js';
import type { Command } from './commander.js';
import { count, duration } from './flag-values.js';

/** What `addRenderFlags` gives. */
export interface RenderFlags {
  render?: boolean;
  waitFor?: string;
  actions?: string;
  block?: string;
  tabs?: number;
  maxWait?: number;
  browser?: string;
}

export function addRenderFlags(command: Command): Command {
  return command
    .optionsGroup('Rendering (each of these implies --render):')
    .option('--render', 'load pages in Chrome or Chromium, so that their scripts run')
    .option('--wait-for <selector>', 'wait for an element before reading')
    .option('--actions <file>', 'clicks, scrolls and other steps, from a JSON or YAML file or written out')
    .option('--block <kinds>', 'requests to drop, or none (default: image,font,media)')
    .option('--tabs <n>', 'pages open at once (default: 4)', count)
    .option(
      '--max-wait <ms>',
      "time for a page's requests or an action's element (default: half the timeout)",
      duration,
    )
    .option('--browser <program or address>', 'the browser to start, or the DevTools address of a running one')
    .optionsGroup('Options:');
}

async function actionsOf({ waitFor, actions }: RenderFlags): Promise<Action[] | undefined> {
  if (waitFor === undefined && actions === undefined) return undefined;
  const listed =
    actions === undefined ? [] : await (await import('./schema-file.js')).readSchemaFile(actions, 'The actions');
  if (!Array.isArray(listed)) throw new InvalidOption('--actions needs a list, such as [{"click": ".more"}].');
  return [...(waitFor === undefined ? [] : [{ wait: waitFor }]), ...listed];
}

/** The `render` option that the flags ask for, if any of them is given. An option whose flag is not given has no key. */
export async function renderOptions(flags: RenderFlags): Promise<RenderOptions | undefined> {
  const { tabs, maxWait, browser } = flags;
  const kinds = flags.block?.split(',').map((kind) => kind.trim().toLowerCase());
  const block = kinds?.filter((kind) => kind && kind !== 'none') as Blockable[] | undefined;
  const options = { actions: await actionsOf(flags), block, tabs, maxWait, browser };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return flags.render || given.length > 0 ? Object.fromEntries(given) : undefined;
}
