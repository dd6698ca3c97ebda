import type { Collection, Db, MongoClient } from 'mongodb';
import { ExportError, InvalidOption } from '../../errors.js';
import { fieldsOf, hasFields, toText } from '../../export/json.js';
import {
  groupByTable,
  identityOf,
  type Output,
  type OutputJob,
  type OutputRecord,
  tableOf,
} from '../../export/output.js';
import { writing } from '../writing.js';

const FORMAT_VERSION = 1;
const PROGRESS = '_trawlet_progress';
const DUPLICATE_KEY = 11000;
const TIMEOUTS = { serverSelectionTimeoutMS: 10_000, socketTimeoutMS: 120_000 };

interface Progress {
  _id: { job: string; table: string };
  seq: number;
  version: number;
}

/** Objects become maps: the driver would take a `_bsontype` key in an object as an instruction. */
function toBson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toBson);
  if (hasFields(value)) return new Map(Object.entries(value).map(([key, field]) => [fieldName(key), toBson(field)]));
  const native = value === null || value instanceof Date || (typeof value !== 'object' && typeof value !== 'bigint');
  return native ? value : toText(value);
}

const fieldName = (key: string): string => key.replaceAll('\0', '\uFFFD');

/** `_id` is the output's, so a record's own `_id` becomes `__id`, its `__id` becomes `___id`, and so on. */
function toDocument(id: string, data: unknown): Map<string, unknown> {
  const document = new Map<string, unknown>([['_id', id]]);
  for (const [key, value] of Object.entries(fieldsOf(data))) {
    document.set(/^_+id$/.test(key) ? `_${key}` : fieldName(key), toBson(value));
  }
  return document;
}

async function loadDriver(): Promise<typeof import('mongodb')> {
  try {
    return await import('mongodb');
  } catch (cause) {
    throw new ExportError('The MongoDB output needs its driver. Install it with: npm install mongodb', { cause });
  }
}

/**
 * A collection per table. A document's `_id` comes from its key, or else from the job and its `seq`, so writing a
 * record again changes nothing. No transaction is needed, and so no replica set.
 */
export class MongoOutput implements Output {
  readonly #url: string;
  readonly #databaseName: string | undefined;
  readonly #lastSeqs = new Map<string, number>();
  #client: MongoClient | undefined;
  #job: OutputJob = { id: '' };
  /** For messages, which must not hold the URL's password. */
  #place = 'MongoDB';

  constructor(url: string, database?: string) {
    this.#url = url;
    this.#databaseName = database;
    if (!database && !/^[^/]*\/\/[^/]*\/[^?]/.test(url)) {
      throw new InvalidOption('The MongoDB output names no database. End the URL in /NAME, or set "database".');
    }
  }

  async open(job: OutputJob): Promise<void> {
    this.#job = job;
    const { MongoClient } = await loadDriver();
    const query = this.#url.toLowerCase();
    const timeouts = Object.entries(TIMEOUTS).filter(([name]) => !query.includes(`${name.toLowerCase()}=`));
    const client = await writing(this.#place, () => new MongoClient(this.#url, Object.fromEntries(timeouts)));
    this.#client = client;
    this.#place = `MongoDB at ${client.options.srvHost ?? client.options.hosts.join(',')}`;
    await writing(this.#place, async () => {
      await client.connect();
      const collections = await this.#database.listCollections({}, { nameOnly: true }).toArray();
      // A collection that someone has dropped is filled again.
      await this.#progress.deleteMany({ '_id.table': { $nin: collections.map(({ name }) => name) } });
      for await (const { _id, seq, version } of this.#progress.find({ '_id.job': job.id })) {
        if (version === FORMAT_VERSION) this.#lastSeqs.set(_id.table, seq);
        else throw new ExportError(`${this.#place} holds this job as another version of Trawlet wrote it.`);
      }
    });
  }

  write(records: readonly OutputRecord[]): Promise<void> {
    return writing(this.#place, async () => {
      const fresh = records.filter(({ table, seq }) => seq > (this.#lastSeqs.get(table) ?? -1));
      for (const [table, group] of groupByTable(fresh)) {
        await this.#store(table, group);
        const { seq } = group[group.length - 1];
        const _id = { job: this.#job.id, table };
        await this.#progress.replaceOne({ _id }, { seq, version: FORMAT_VERSION }, { upsert: true });
        this.#lastSeqs.set(table, seq);
      }
    });
  }

  close(): Promise<void> {
    return this.abort();
  }

  async abort(): Promise<void> {
    // Every write was acknowledged or has been reported, so a failure to say goodbye loses nothing.
    await this.#client?.close().catch(() => {});
    this.#client = undefined;
    this.#lastSeqs.clear();
  }

  get #database(): Db {
    if (!this.#client) throw new ExportError('The MongoDB output is not open.');
    return this.#client.db(this.#databaseName);
  }

  get #progress(): Collection<Progress> {
    return this.#database.collection<Progress>(PROGRESS);
  }

  async #store(table: string, records: OutputRecord[]): Promise<void> {
    const collection = this.#database.collection<{ _id: string }>(table);
    const { key } = tableOf(this.#job, table);
    const documents = records.map(({ seq, data }) => {
      const _id = identityOf(data, key) ?? `${this.#job.id}:${String(seq).padStart(12, '0')}`;
      return { _id, document: toDocument(_id, data) };
    });
    if (key) {
      // A plain replacement would read a key that starts with "$" as an operator.
      const updates = documents.map(({ _id, document }) => ({
        updateOne: { filter: { _id }, update: [{ $replaceWith: { $literal: document } }], upsert: true },
      }));
      await collection.bulkWrite(updates);
      return;
    }
    const inserts = documents.map(({ _id, document }) => Object.assign(document, { _id }));
    await collection.insertMany(inserts, { ordered: false }).catch((error) => {
      const failures: { code: number; errmsg: string }[] = [error.writeErrors ?? []].flat();
      const replayed = failures.filter(({ code, errmsg }) => code === DUPLICATE_KEY && errmsg.includes('index: _id_ '));
      if (replayed.length + (error.insertedCount ?? 0) !== inserts.length) throw error;
    });
  }
}
