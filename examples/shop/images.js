import { shapeOf } from './catalog.js';

const SHAPES = {
  anchor: '<circle cx="60" cy="22" r="6"/><path d="M60 28v44M48 38h24M36 54c2 12 12 18 24 18s22-6 24-18"/>',
  lantern: '<path d="M52 28c0-14 16-14 16 0M48 28h24l4 38H44zM42 72h36M60 42c-7 9-4 14 0 14s7-5 0-14"/>',
  compass: '<circle cx="60" cy="45" r="27"/><path d="M72 33l-7 17-17 7 7-17z"/>',
  ring: '<circle cx="60" cy="45" r="27"/><circle cx="60" cy="45" r="13"/><path d="M41 26l10 10M79 26L69 36M41 64l10-10M79 64L69 54"/>',
  boat: '<path d="M32 60h56l-9 12H41zM58 60V16l24 36H58M51 28L37 52h14z"/>',
  mug: '<path d="M40 32h34v30a9 9 0 01-9 9H49a9 9 0 01-9-9zM74 39c15 0 15 20 0 20M51 17v7M63 17v7"/>',
  flag: '<path d="M42 74V17M42 21l44 14-44 14"/>',
};

function drawing(shape, hue) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 90"><rect width="120" height="90" fill="hsl(${hue} 45% 90%)"/><g fill="none" stroke="hsl(${hue} 45% 32%)" stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round">${SHAPES[shape]}</g></svg>`;
}

export const productImage = (product) => drawing(shapeOf(product), (product.id * 47 + 150) % 360);

export const logoImage = () => drawing('anchor', 205);
