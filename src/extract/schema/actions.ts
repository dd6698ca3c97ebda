import { InvalidSchema, InvalidSelector } from '../../errors.js';
import { compileSelector } from '../../select/selector.js';
import { checkKeys, isObject, type KeyRules, kinds } from './check-keys.js';

/**
 * A step in a browser. Each string but `text` and `value` is a CSS selector. In a field's actions it is looked for
 * inside the record's element, and `:scope` is that element, unless it begins with `body`.
 */
export type Action =
  /** Wait for an element, or for a number of milliseconds. */
  | { readonly wait: string | number }
  /** Wait until the network has been quiet for this many milliseconds. */
  | { readonly waitForNetwork: number }
  | { readonly click: string }
  | { readonly hover: string }
  | { readonly type: string; readonly text: string }
  | { readonly select: string; readonly value: string }
  /** Scroll to an element, or to `bottom`. */
  | { readonly scroll: string }
  /** Repeat steps until nothing new appears, at most `max` times. */
  | { readonly repeat: readonly Action[]; readonly max?: number };

const RULES: Record<string, KeyRules> = {
  wait: { wait: ['a selector or milliseconds', (value) => kinds.text[1](value) || kinds.count[1](value)] },
  waitForNetwork: { waitForNetwork: kinds.count },
  click: { click: kinds.text },
  hover: { hover: kinds.text },
  type: { type: kinds.text, text: kinds.anyText },
  select: { select: kinds.text, value: kinds.anyText },
  scroll: { scroll: kinds.text },
  repeat: { repeat: kinds.list, max: kinds.count },
};

function checkSelector(selector: string, path: string): void {
  try {
    compileSelector(selector);
  } catch (error) {
    throw error instanceof InvalidSelector ? new InvalidSchema(path, error.message, { cause: error }) : error;
  }
}

/** Throws `InvalidSchema` unless `actions` is a list of actions. */
export function checkActions(actions: readonly unknown[], path: string, insideRepeat = false): void {
  actions.forEach((action, index) => {
    const at = `${path}[${index}]`;
    const name = isObject(action) && Object.keys(RULES).find((key) => Object.hasOwn(action, key));
    if (!name) throw new InvalidSchema(at, `an action is an object with one of ${Object.keys(RULES).join(', ')}.`);
    checkKeys(action, RULES[name], at);
    const missing = Object.keys(RULES[name]).find((key) => key !== 'max' && action[key] === undefined);
    if (missing) throw new InvalidSchema(at, `"${name}" needs "${missing}".`);
    if (typeof action[name] === 'string') checkSelector(action[name], `${at}.${name}`);
    if (!Array.isArray(action.repeat)) return;
    if (insideRepeat) throw new InvalidSchema(at, '"repeat" cannot hold another "repeat".');
    checkActions(action.repeat, `${at}.repeat`, true);
  });
}
