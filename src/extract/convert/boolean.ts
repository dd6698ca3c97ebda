import { plainCharacters } from './locale.js';
import { Unreadable } from './unreadable.js';

const YES =
  /^(?:true|yes|y|on|1|checked|selected|enabled|ja|wahr|oui|vrai|s[iíì]|sim|verdadero|vero|tak|ano|áno|da|igen|kyllä|evet|ya|có|ναι|да|так|כן|نعم|بله|हाँ|ใช่|是|有|はい|あり|예|네|[✓✔☑✅])$/u;
const NO =
  /^(?:false|no|n|off|0|unchecked|disabled|nein|falsch|non|faux|não|nao|falso|nee|nej|nei|nie|ne|nu|nem|ei|hayır|tidak|không|όχι|нет|не|ні|לא|لا|خیر|नहीं|ไม่|否|无|無|いいえ|なし|아니요|아니오|[✗✘✕✖×☐❌])$/u;

/** Reads yes and no, as words in many languages and as marks. */
export function parseBoolean(text: string): boolean | Unreadable {
  const word = plainCharacters(text)
    .toLowerCase()
    .replace(/^https?:\/\/schema\.org\/|[.!]$/g, '');
  if (YES.test(word)) return true;
  if (NO.test(word)) return false;
  return new Unreadable('is neither yes nor no. To test for an element or a pattern, use the type "exists".');
}
