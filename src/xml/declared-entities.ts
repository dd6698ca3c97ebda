// The entities of a doctype's internal subset. https://www.w3.org/TR/xml/#sec-entity-decl
import { decodeXML } from 'entities/decode';
import { LimitError, ParserError } from '../errors.js';

const DECLARATIONS = /<!--[\s\S]*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)|"[^"]*"|'[^']*'/g;
const REFERENCES = /&([^\s&;#]+);/g;
const PREDEFINED = ['amp', 'lt', 'gt', 'quot', 'apos'];
const DEEPEST_NESTING = 64;

export class DeclaredEntities {
  /** An external entity, which is never fetched, has null. */
  readonly #values = new Map<string, string | null>();
  readonly #expansions = new Map<string, string>();
  readonly #onExternal: (name: string) => void;
  readonly #limit: number;
  #spent = 0;

  constructor(doctype: string, limit: number, onExternal: (name: string) => void) {
    this.#limit = limit;
    this.#onExternal = onExternal;
    for (const [, name, doubleQuoted, singleQuoted] of doctype.matchAll(DECLARATIONS)) {
      if (name === undefined || this.#values.has(name) || PREDEFINED.includes(name)) continue;
      this.#values.set(name, (doubleQuoted ?? singleQuoted)?.replace(/&#\w+;/g, (code) => decodeXML(code)) ?? null);
    }
  }

  get size(): number {
    return this.#values.size;
  }

  /** `source` with the declared entities put in. Other references stay. `bytesRead` adds to the allowance. */
  expand(source: string, bytesRead: number, depth = 0): string {
    return source.replace(REFERENCES, (reference, name: string) => {
      if (!this.#values.has(name)) return reference;
      const expansion = this.#expansionOf(name, bytesRead, depth);
      this.#spent += expansion.length;
      if (this.#spent <= this.#limit + bytesRead) return expansion;
      throw new LimitError('maxEntityExpansion', `The entity &${name}; expands to too much text.`);
    });
  }

  #expansionOf(name: string, bytesRead: number, depth: number): string {
    if (depth > DEEPEST_NESTING) {
      throw new ParserError('malformed_xml', `The entity &${name}; refers to itself, or is nested too deeply.`);
    }
    if (!this.#expansions.has(name)) {
      const value = this.#values.get(name);
      if (value === null) this.#onExternal(name);
      this.#expansions.set(name, this.expand(value ?? '', bytesRead, depth + 1));
    }
    return this.#expansions.get(name) as string;
  }
}
