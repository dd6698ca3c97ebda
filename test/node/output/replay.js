// Writes the same records to an output on every run, as a resumed job does, and prints a dot before each step.
import { createOutput } from '../../../dist/node.js';

const output = createOutput(JSON.parse(process.argv[2]));
try {
  await output.open({ id: 'job', tables: { keyed: { key: 'id' } } });
  for (let first = 0; first < 4000; first += 100) {
    const numbers = Array.from({ length: 50 }, (_, index) => first / 2 + index);
    process.stdout.write('.');
    await output.write(
      numbers.flatMap((n) => [
        { seq: 2 * n, table: 'plain', data: { n, text: 'x'.repeat(200) } },
        { seq: 2 * n + 1, table: 'keyed', data: { id: n % 300, n } },
      ]),
    );
  }
  process.stdout.write('.');
  await output.close();
} catch (error) {
  await output.abort();
  console.error(`${error.name}: ${error.message}`);
  process.exitCode = 1;
}
