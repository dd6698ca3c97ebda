import { seededRandom } from './chunks.js';

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);

/** The time limit for a test that uses `randomSources`. */
export const FUZZ = { timeout: (seconds + 300) * 1000 };

/**
 * A source of random numbers for each round of a property test: always the same `rounds`, or with FUZZ_SECONDS new ones
 * for that long.
 */
export function* randomSources(rounds) {
  const start = Date.now();
  const first = seconds > 0 ? start % 1e9 : 1;
  let round = 0;
  for (; seconds > 0 ? Date.now() - start < seconds * 1000 : round < rounds; round++) {
    yield seededRandom(Math.imul(first + round, 0x9e3779b1) >>> 0);
  }
  if (seconds > 0) console.log(`${round} rounds in ${seconds} s`);
}
