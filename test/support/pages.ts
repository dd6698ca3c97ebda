import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import { dataPath } from './requirements.js';

/** The saved real pages. Some were re-encoded when saved, so each comes with the encoding that its bytes are in. */
export function savedPages() {
  const names = readdirSync(dataPath('pages')).filter((name) => name.endsWith('.html'));
  return names.map((name) => {
    const bytes = readFileSync(dataPath('pages', name));
    const encoding = isUtf8(bytes) ? 'utf-8' : 'windows-1252';
    return { name, bytes, encoding, text: new TextDecoder(encoding).decode(bytes, { stream: true }) };
  });
}
