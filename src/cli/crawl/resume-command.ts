const SECRET_FLAG = /^(--cookie|--param|--header|-H)(=?)/;
const HARMLESS_HEADER = /^(accept[\w-]*|user-agent|content-type|referer|origin)\s*:/i;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function withoutSecret(word: string, before: string | undefined): string {
  const attached = SECRET_FLAG.exec(word)?.[0];
  const isAttached = attached !== undefined && (attached.endsWith('=') || attached === '-H');
  const follows = before !== undefined && SECRET_FLAG.exec(before)?.[1] === before;
  if (follows || isAttached) {
    const flag = follows ? '' : attached;
    const value = word.slice(flag?.length);
    return HARMLESS_HEADER.test(value) ? word : flag + value.replace(/([:=]\s*).*/s, '$1***');
  }
  const isUrl = word.includes('://') || before === '--proxy' || word.startsWith('--proxy=');
  return isUrl ? word.replace(/^((?:[^:]*:\/\/)?[^:/]*:)[^/]*@/s, '$1***@') : word;
}

/** The command that goes on with this one. Secrets are starred out, as stderr is often kept in a log. */
export function resumeCommand(args: string[]): string {
  const words = args.map((word, index) => quoted(withoutSecret(word, args[index - 1])));
  return ['trawlet', ...words, ...(args.includes('--resume') ? [] : ['--resume'])].join(' ');
}
