// Strings come first, so that what looks like a comment inside one is left alone. An unclosed one takes the rest.
const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|<!\[CDATA\[|\]\]>/g;
const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])|;(?=\s*$)/g;

/** Mends the slips of page templates that leave no doubt: comments, raw line breaks in strings, a last comma. */
export function mendJson(json: string): string {
  const escapeControls = (text: string): string =>
    text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  return json
    .replace(STRING_OR_COMMENT, (token) => (token[0] === '"' ? escapeControls(token) : ' '))
    .replace(STRING_OR_LAST_COMMA, '$1');
}
