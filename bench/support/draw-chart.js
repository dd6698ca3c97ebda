// Draws docs/performance.svg from the first table of docs/performance.md: node bench/support/draw-chart.js
import { readFileSync, writeFileSync } from 'node:fs';

const inDocs = (name) => new URL(`../../docs/${name}`, import.meta.url);
const table = /(^\|.*\n)+/m.exec(readFileSync(inDocs('performance.md'), 'utf8'))[0];
const rows = table
  .trim()
  .split('\n')
  .slice(2)
  .map((line) => line.split('|').map((cell) => cell.replace(/[`*]/g, '').trim()))
  .map(([, work, peer, ratio, target]) => ({
    work,
    peer,
    ratio: Number.parseFloat(ratio),
    target: Number.parseFloat(target),
  }));

const [WIDTH, ROW, TOP, LEVEL, PER_DOUBLING] = [900, 22, 44, 560, 52];
const xOf = (ratio) => Math.round(LEVEL + PER_DOUBLING * Math.log2(ratio));
const height = TOP + rows.length * ROW + 10;
const text = (x, y, content, anchor = 'start') => `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;

function drawRow({ work, peer, ratio, target }, index) {
  const y = TOP + index * ROW;
  const colour = ratio < (target || 1) ? '#d9822b' : '#0f766e';
  const [left, right] = [LEVEL, xOf(ratio)].sort((a, b) => a - b);
  const mark = target ? `<rect x="${xOf(target) - 1}" y="${y - 2}" width="2" height="18"/>` : '';
  const bar = `<rect x="${left}" y="${y}" width="${right - left}" height="14" fill="${colour}"/>`;
  const labelAt = Math.max(right, xOf(target || 1)) + 6;
  return `${text(LEVEL - 90, y + 11, `${work}, against ${peer}`, 'end')}${bar}${mark}${text(labelAt, y + 11, `${ratio}x`)}`;
}

const grid = [1, 2, 4, 8, 16, 32].map(
  (ratio) =>
    `<path d="M${xOf(ratio)} ${TOP - 6}V${height - 8}" stroke="#ddd"/>${text(xOf(ratio), TOP - 10, `${ratio}x`, 'middle')}`,
);
const parts = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="11" fill="#222">`,
  '<rect width="100%" height="100%" fill="#fff"/>',
  text(
    10,
    18,
    "Trawlet's speed as a multiple of the peer's. A black mark is the target, and orange is a miss or a loss.",
  ),
  ...grid,
  ...rows.map(drawRow),
  '</svg>\n',
];
writeFileSync(inDocs('performance.svg'), parts.join('\n'));
