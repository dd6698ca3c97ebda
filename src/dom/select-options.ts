// Which options of a select are chosen when a page has just loaded.
// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
import type { Node } from './node.js';
import { Tag } from './tags.js';

/** Whether a select shows one option at a time, and so picks its first when none says `selected`. */
function isDropDown(select: Node): boolean {
  return !select.hasAttribute('multiple') && !(Number.parseInt(select.getAttribute('size', ''), 10) > 1);
}

export function isDisabledOption(option: Node): boolean {
  let group = option.parent;
  while (group !== null && group.type.id !== Tag.Optgroup && group.type.id !== Tag.Select) group = group.parent;
  return option.hasAttribute('disabled') || (group?.type.id === Tag.Optgroup && group.hasAttribute('disabled'));
}

/** The select that an option belongs to. */
export function selectOf(option: Node): Node | null {
  let optgroups = 0;
  for (let ancestor = option.parent; ancestor !== null; ancestor = ancestor.parent) {
    const { id } = ancestor.type;
    if (id === Tag.Select) return ancestor;
    if (id === Tag.Datalist || id === Tag.Option || (id === Tag.Optgroup && ++optgroups > 1)) break;
  }
  return null;
}

/** The choice of a single-choice select after one more option, given its choice among the options before. */
export function nextChoice(select: Node, choice: Node | null, option: Node): Node | null {
  const isFirstFit = choice === null && isDropDown(select) && !isDisabledOption(option);
  return isFirstFit || option.hasAttribute('selected') ? option : choice;
}
