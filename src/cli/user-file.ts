import { InvalidOption } from '../errors.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function unreadable(path: string, cause: unknown): InvalidOption {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new InvalidOption(`Cannot read ${path}: ${REASONS[code] ?? message}.`, { cause });
}

/** The text of a UTF-8 file that the user named, without its BOM. `-` is stdin. */
export function readUserFile(path: string): string {
  let bytes: Uint8Array;
  try {
    bytes = process.getBuiltinModule('node:fs').readFileSync(path === '-' ? 0 : path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InvalidOption(`${path} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

/** Reads each line, trimmed, but for blank ones and # comments. A mistake in one gets its number. */
export function parseLines<T>(text: string, path: string, read: (line: string) => T): T[] {
  return text.split(/\r\n?|\n/).flatMap((written, index) => {
    const line = written.trim();
    try {
      return line === '' || line.startsWith('#') ? [] : [read(line)];
    } catch (cause) {
      throw cause instanceof InvalidOption
        ? new InvalidOption(`${path}:${index + 1}: ${cause.message}`, { cause })
        : cause;
    }
  });
}

export function readListFile(path: string, read: (line: string) => string = String): string[] {
  return parseLines(readUserFile(path), path, read);
}

export function parseJsonFile(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8 may quote the text around the mistake, and these files hold secrets.
    const reason = (cause as Error).message.replace(/, (\.{3})?".*/s, '');
    const position = /position (\d+)/.exec(reason)?.[1];
    const line = position && ` on line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new InvalidOption(
      `${path} is not valid JSON${line ?? ''}: ${reason.replace(/( in JSON)? at position.*/, '')}.`,
      { cause },
    );
  }
}
