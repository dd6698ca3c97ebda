// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
import type { Node } from '../../dom/node.js';
import { nameSet } from '../display.js';

const INPUT_TYPES = /* @__PURE__ */ nameSet(`button checkbox color date datetime-local email file hidden image month
  number password radio range reset search submit tel text time url week`);

export const BUTTON_TYPES = ['submit', 'reset', 'button', 'image'];

const FLOAT = /^-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const TIME = /^(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?$/;

/** A control's type, as its `type` property gives it. */
export function controlType(control: Node): string {
  const type = control.getAttribute('type', '').toLowerCase();
  if (control.tag === 'input') return INPUT_TYPES.has(type) ? type : 'text';
  if (control.tag === 'button') return type === 'reset' || type === 'button' ? type : 'submit';
  if (control.tag === 'select') return control.hasAttribute('multiple') ? 'select-multiple' : 'select-one';
  return 'textarea';
}

function toNumber(text: string | null): number | undefined {
  return text !== null && FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

function rangeValue(input: Node): string {
  const read = (name: string): number | undefined => toNumber(input.getAttribute(name));
  const min = read('min') ?? 0;
  const max = Math.max(min, read('max') ?? 100);
  const value = Math.min(Math.max(read('value') ?? (min + max) / 2, min), max);
  if (input.getAttribute('step')?.toLowerCase() === 'any') return String(value);
  const step = Math.max(read('step') ?? 0, 0) || 1;
  const base = read('min') ?? read('value') ?? 0;
  const round = (number: number): number => Number(number.toPrecision(15));
  let stepped = round(base + Math.round(round((value - base) / step)) * step);
  if (stepped > max) stepped = round(stepped - step);
  if (stepped < min) stepped = round(stepped + step);
  return String(stepped < min || stepped > max ? value : stepped);
}

/** The day that a `YYYY-MM-DD` text names, if there is one. */
function toDay(text: string): Date | undefined {
  const [year, month, day] = /^(\d{4,})-(\d\d)-(\d\d)$/.exec(text)?.slice(1).map(Number) ?? [0];
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return year > 0 && date.getUTCMonth() === month - 1 ? date : undefined;
}

function isWeek(text: string): boolean {
  const [, year, week] = /^(\d{4,})-W(0[1-9]|[1-4]\d|5[0-3])$/.exec(text) ?? [];
  // A year has 53 weeks if it starts or ends on a Thursday.
  return ['01-01', '12-31'].some((day) => {
    const date = toDay(`${year}-${day}`);
    return date !== undefined && (week !== '53' || date.getUTCDay() === 4);
  });
}

function localDateTime(text: string): string {
  const [, date = '', time = ''] = /^([\d-]+)[T ](.*)$/.exec(text) ?? [];
  if (!toDay(date) || !TIME.test(time)) return '';
  return `${date}T${time
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '')
    .replace(/^(.{5}):00$/, '$1')}`;
}

function colorValue(text: string): string {
  if (/^#[\da-f]{3}$/i.test(text)) return text.replace(/\w/g, '$&$&').toLowerCase();
  return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
}

/** The value that an `input` has before anyone touches it. */
export function inputValue(input: Node, type: string): string {
  if (type === 'checkbox' || type === 'radio') return input.getAttribute('value', 'on');
  const value = input.getAttribute('value', '');
  const line = value.replace(/[\r\n]/g, '');
  switch (type) {
    case 'text':
    case 'search':
    case 'tel':
    case 'password':
      return line;
    case 'url':
      return line.trim();
    case 'email':
      return (input.hasAttribute('multiple') ? line.split(',') : [line]).map((address) => address.trim()).join(',');
    case 'number':
      return toNumber(value) === undefined ? '' : value;
    case 'range':
      return rangeValue(input);
    case 'color':
      return colorValue(value);
    case 'date':
      return toDay(value) ? value : '';
    case 'month':
      return toDay(`${value}-01`) ? value : '';
    case 'week':
      return isWeek(value) ? value : '';
    case 'time':
      return TIME.test(value) ? value : '';
    case 'datetime-local':
      return localDateTime(value);
    case 'file':
      return '';
    default:
      return value;
  }
}
