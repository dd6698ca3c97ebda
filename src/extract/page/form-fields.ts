import type { Node } from '../../dom/node.js';
import { isDisabledOption, nextChoice } from '../../dom/select-options.js';
import { nextAfterSubtree, nextInTree } from '../../dom/walk.js';
import { controlType, inputValue } from './input-value.js';

/** A choice in a `select`. */
export interface FieldOption {
  value: string;
  text: string;
  selected: boolean;
  disabled: boolean;
}

/** A form control as the page delivers it. */
export interface FormField {
  tag: string;
  /** As the element's `type` property: `text`, `checkbox`, `select-one`, `textarea`, `submit` and so on. */
  type: string;
  name: string;
  /** As the element's `value` property. Whether it is sent shows in the form's `entries`. */
  value: string;
  /** For a checkbox or a radio button. */
  checked?: boolean;
  /** Present if the control or a fieldset around it is disabled. */
  disabled?: true;
  /** For a `select`. */
  options?: FieldOption[];
}

/** The nodes below `root` that pass `test`, without looking inside them or inside a `select` or a script. */
function findOwn(root: Node, test: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  for (let node = root.firstChild; node !== null; ) {
    const passes = test(node);
    if (passes) found.push(node);
    const closed = passes || node.tag === 'select' || node.tag === 'script' || node.tag === 'datalist';
    node = closed ? nextAfterSubtree(node, root) : nextInTree(node, root);
  }
  return found;
}

function readOption(option: Node, selected: boolean): FieldOption {
  const words = findOwn(option, (node) => node.tag === null).map((node) => node.text);
  const text = (words.join('').match(/[^\t\n\f\r ]+/g) ?? []).join(' ');
  return { value: option.getAttribute('value', text), text, selected, disabled: isDisabledOption(option) };
}

function readOptions(select: Node): FieldOption[] {
  const options = findOwn(select, (node) => node.tag === 'option');
  if (select.hasAttribute('multiple'))
    return options.map((option) => readOption(option, option.hasAttribute('selected')));
  const chosen = options.reduce<Node | null>((choice, option) => nextChoice(select, choice, option), null);
  return options.map((option) => readOption(option, option === chosen));
}

/** Reads an `input`, a `select`, a `textarea` or a `button`. */
export function readField(control: Node, inDisabledFieldset: boolean): FormField {
  const tag = control.tag as string;
  const type = controlType(control);
  const field: FormField = { tag, type, name: control.getAttribute('name', ''), value: '' };
  if (tag === 'input') field.value = inputValue(control, type);
  else if (tag === 'button') field.value = control.getAttribute('value', '');
  else if (tag === 'textarea') field.value = control.getText().replace(/\r\n?/g, '\n');
  else {
    field.options = readOptions(control);
    field.value = field.options.find(({ selected }) => selected)?.value ?? '';
  }
  if (type === 'checkbox' || type === 'radio') field.checked = control.hasAttribute('checked');
  if (inDisabledFieldset || control.hasAttribute('disabled')) field.disabled = true;
  return field;
}
