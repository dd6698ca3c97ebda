import { InvalidOption } from '../../errors.js';
import type { Output, OutputTarget } from '../../export/output.js';
import { FolderOutput } from './folder.js';
import { MongoOutput } from './mongodb.js';
import { SqliteOutput } from './sqlite.js';

function parseTarget(text: string): Exclude<OutputTarget, string> {
  if (/^mongodb(?:\+srv)?:\/\//.test(text)) return { mongodb: text };
  const scheme = /^[a-z][a-z\d+.-]+:\/\//i.exec(text);
  if (scheme) throw new InvalidOption(`An output is a folder, a SQLite file or a mongodb:// URL, not ${scheme[0]}.`);
  return /\.(?:sqlite3?|db)$/i.test(text) ? { sqlite: text } : { folder: text };
}

/** The output for a folder, a SQLite file or a MongoDB database. Nothing is touched until it is opened. */
export function createOutput(target: OutputTarget): Output {
  const place = typeof target === 'string' ? parseTarget(target) : target;
  if ('mongodb' in place) return new MongoOutput(place.mongodb, place.database);
  if ('sqlite' in place) return new SqliteOutput(place.sqlite);
  const { folder, format = 'csv' } = place;
  if (!folder) throw new InvalidOption('An output needs a "folder", a "sqlite" file or a "mongodb" URL.');
  if (!['csv', 'json', 'ndjson'].includes(format)) {
    throw new InvalidOption(`An output folder holds csv, json or ndjson files, not ${JSON.stringify(format)}.`);
  }
  return new FolderOutput(folder, format);
}
