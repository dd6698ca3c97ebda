/** Edits that turn one word into the other. Swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped =
        i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : replaced;
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, replaced, swapped);
    }
  }
  return rows[a.length][b.length];
}

/** The name that a mistyped word most likely stands for. */
export function closestName(word: string, names: readonly string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase();
  let best: string | undefined;
  let bestDistance = typed.length > 4 ? 3 : 2;
  for (const name of names) {
    const known = name.toLowerCase();
    const distance = Math.min(editDistance(typed, known), typed.startsWith(known) ? 1.5 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best;
}
