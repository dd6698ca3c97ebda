import type { Node } from '../../dom/node.js';
import { collapseSpace } from '../readable-text.js';
import { named, withOwnText } from './elements.js';
import { BUTTON_TYPES, controlType } from './input-value.js';

/** A `button`, or an `input` that is one. */
export interface Button {
  /** Its label: the text or value, else its `aria-label`, `alt` or `title`. */
  text: string;
  /** `submit`, `reset`, `button` or `image`. */
  type: string;
  name: string;
  value: string;
}

const DEFAULT_LABELS: Record<string, string | undefined> = { submit: 'Submit', reset: 'Reset' };

/** Each button, with inputs of type submit, reset, button and image. */
export function extractButtons(root: Node): Button[] {
  const isCandidate = named('button', 'input');
  const isButton = (node: Node): boolean => isCandidate(node) && BUTTON_TYPES.includes(controlType(node));
  return withOwnText(root, isButton).map(([button, content]) => {
    const type = controlType(button);
    const shown =
      button.tag === 'input' && type !== 'image' ? button.getAttribute('value', DEFAULT_LABELS[type]) : content;
    const text = shown || ['aria-label', 'alt', 'title'].map((name) => button.getAttribute(name)).find(Boolean);
    return {
      text: collapseSpace(text ?? ''),
      type,
      name: button.getAttribute('name', ''),
      value: button.getAttribute('value', ''),
    };
  });
}
