import Database from 'libsql';

/**
 * A driver on a database in memory that refuses what a Durable Object would. `crash` drops what was not committed, and
 * `rowsWritten` counts inserts, updates and deletes.
 */
export function strictDriver() {
  const database = new Database(':memory:');
  const statements = new Map();
  database.exec('BEGIN');
  const checkSize = (values) => {
    if (values.some((value) => Buffer.byteLength(String(value)) > 2_000_000)) throw new Error('A value is over 2 MB.');
    return values;
  };
  return {
    query(sql, params) {
      if (params.length > 100 || /^(BEGIN|SAVEPOINT|PRAGMA|CREATE INDEX)/i.test(sql))
        throw new Error(`Refused: ${sql}`);
      if (!statements.has(sql)) statements.set(sql, database.prepare(sql));
      const statement = statements.get(sql);
      if (statement.reader) return statement.raw().all(checkSize(params)).map(checkSize);
      statement.run(checkSize(params));
      return [];
    },
    commit: () => database.exec('COMMIT; BEGIN'),
    crash: () => database.exec('ROLLBACK; BEGIN'),
    rowsWritten: () => database.prepare('SELECT total_changes()').raw().get()[0],
  };
}
