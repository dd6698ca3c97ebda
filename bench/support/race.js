const ROUNDS = Number(globalThis.process?.env.BENCH_ROUNDS ?? 7);
const WARM_UP_ROUNDS = 2;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * Times contenders side by side, taking turns so that a busy moment costs them all, and prints the median of each.
 * The first is Trawlet. Each gives a count of what it found, which is printed for comparison.
 */
export async function race(title, bytes, contenders, { rounds = ROUNDS, warmUp = WARM_UP_ROUNDS } = {}) {
  const results = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const result of results) {
      const start = performance.now();
      result.count = await result.run();
      if (round >= 0) result.times.push(performance.now() - start);
    }
  }
  const own = median(results[0].times);
  console.log(`\n${title}`);
  for (const { name, times, count } of results) {
    const time = median(times);
    const speed = bytes ? `${(bytes / 1000 / time).toFixed(0)} MB/s` : '';
    const ratio = name === results[0].name ? '' : `Trawlet is ${(time / own).toFixed(2)}x`;
    console.log(
      `  ${name.padEnd(28)}${time.toFixed(1).padStart(9)} ms${speed.padStart(11)}  ${`count ${count}`.padEnd(17)}${ratio}`,
    );
  }
}

/** A contender that runs `work` on each page in turn and adds up the counts. */
export const overPages = (pages, work) => async () => {
  let count = 0;
  for (const page of pages) count += await work(page);
  return count;
};

export const CHUNK_BYTES = 65_536;

/** The same chunks for every contender. */
export async function* chunksOf(bytes) {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** Feeds a peer that takes strings. */
export async function feedText(bytes, parser) {
  const decoder = new TextDecoder();
  for await (const chunk of chunksOf(bytes)) parser.write(decoder.decode(chunk, { stream: true }));
  parser.end(decoder.decode());
}
