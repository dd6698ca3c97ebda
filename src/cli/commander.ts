import { createRequire } from 'node:module';

// Commander is CommonJS. Importing it would first start Node's CommonJS scanner, which slows every call down.
export const { Command, CommanderError, InvalidArgumentError, Option }: typeof import('commander') = createRequire(
  import.meta.url,
)('commander');

export type Command = import('commander').Command;
export type Option = import('commander').Option;
