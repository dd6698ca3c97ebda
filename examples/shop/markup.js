const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

class Markup extends String {}

function interpolate(value) {
  if (value instanceof Markup) return value;
  if (Array.isArray(value)) return value.map(interpolate).join('');
  if (value === null || value === false) return '';
  return String(value).replace(/[&<>"]/g, (character) => ESCAPES[character]);
}

/** A template tag for HTML and XML that escapes every value but other markup. */
export const markup = (strings, ...values) => new Markup(String.raw({ raw: strings }, ...values.map(interpolate)));

/** A value as the content of a script element, where entities are not decoded. */
export const scriptJson = (value) => new Markup(JSON.stringify(value).replaceAll('<', '\\u003c'));
