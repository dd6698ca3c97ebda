import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { groupByTable, type Output, type OutputJob, type OutputRecord, tableOf } from '../../export/output.js';
import { ignoringCase, UniqueNames } from '../../unique-names.js';
import { replaceFile } from '../replace-file.js';
import { Spool } from '../spool.js';
import { writing } from '../writing.js';

const MAX_NAME_LENGTH = 60;

/** A table's name as a file name that stays inside the folder on every system. */
function fileStem(table: string): string {
  const stem = [...table.normalize()].slice(0, MAX_NAME_LENGTH).join('');
  return stem.replace(/^\.|[\p{Cc}\p{Cs}<>:"/\\|?*]/gu, '_').replace(/^(?:con|prn|aux|nul|com\d|lpt\d|)$/i, '$&_');
}

/** A file per table. The files are built anew from the replayed records, and replace the old ones on closing. */
export class FolderOutput implements Output {
  readonly #folder: string;
  readonly #format: 'csv' | 'json' | 'ndjson';
  readonly #spools = new Map<string, Spool>();
  #job: OutputJob = { id: '' };

  constructor(folder: string, format: 'csv' | 'json' | 'ndjson') {
    this.#folder = folder;
    this.#format = format;
  }

  open(job: OutputJob): Promise<void> {
    this.#job = job;
    return writing(this.#folder, async () => {
      await mkdir(this.#folder, { recursive: true });
      for (const table of Object.keys(job.tables ?? {})) this.#spoolOf(table);
    });
  }

  write(records: readonly OutputRecord[]): Promise<void> {
    return writing(this.#folder, () => {
      for (const [table, group] of groupByTable(records)) this.#spoolOf(table).add(group.map(({ data }) => data));
    });
  }

  async close(): Promise<void> {
    // A fixed name, so that a resumed job clears away the half-written file of a killed one.
    const staging = join(this.#folder, `.trawlet-${fileStem(this.#job.id)}`);
    const stems = new UniqueNames(ignoringCase);
    try {
      await writing(this.#folder, async () => {
        await mkdir(staging, { recursive: true });
        for (const [table, spool] of this.#spools) {
          const path = join(this.#folder, `${stems.take(fileStem(table))}.${this.#format}`);
          const { columns } = tableOf(this.#job, table);
          await replaceFile(path, spool.export({ format: this.#format, columns }), staging);
        }
      });
    } finally {
      await this.abort();
      await writing(this.#folder, () => rm(staging, { recursive: true, force: true }));
    }
  }

  async abort(): Promise<void> {
    for (const spool of this.#spools.values()) spool.close();
    this.#spools.clear();
  }

  #spoolOf(table: string): Spool {
    const spool = this.#spools.get(table) ?? new Spool(this.#folder, tableOf(this.#job, table).key);
    this.#spools.set(table, spool);
    return spool;
  }
}
