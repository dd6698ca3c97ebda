// Made-up text, and the menus, sidebars and footers that compete with a page's main list.

const WORDS =
  `anchor brass canvas deck engine fender galley harbour inlet jetty keel lantern mast nautical outboard pump quay rudder
  sail tiller upgrade varnish winch yard leaking broken advice about with after new old small best cheap winter repair`.split(
    /\s+/,
  );

let state = 1;
export const reseed = (seed) => {
  state = seed;
};

/** A whole number from `low` to `high`. */
export function pick(low, high) {
  state = (state * 48271) % 2147483647;
  return low + (state % (high - low + 1));
}

export const words = (low, high = low) =>
  Array.from({ length: pick(low, high) }, () => WORDS[pick(0, WORDS.length - 1)])
    .join(' ')
    .replace(/^./, (first) => first.toUpperCase());
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('\n');
export const sometimes = (every, index, markup) => (index % every === 0 ? markup : '');
export const user = () => `${words(1)}${pick(1, 99)}`;
export const price = () => `${pick(5, 400)}.${pick(10, 99)}`;
export const day = () => `Mar ${pick(10, 28)}, 2026`;
export const clock = () => `${pick(1, 11)}:${pick(10, 59)} pm`;
export const link = (text = words(1, 2)) => `<a href="/c/${pick(1, 99999)}">${text}</a>`;
export const links = (count) => `<ul>${times(count, () => `<li>${link()}</li>`)}</ul>`;

/** A post's text: of any length, with a quotation, a link or a list now and then. */
export const prose = (i, separator = '<br><br>') =>
  sometimes(3, i, `<blockquote><div><cite>${user()} wrote:</cite>${words(8, 30)}</div></blockquote>`) +
  times(
    pick(1, 4),
    () => `${separator === '<p>' ? '<p>' : ''}${words(4, 50)}.${separator === '<p>' ? '</p>' : separator}`,
  ) +
  sometimes(4, i, link(words(3))) +
  sometimes(5, i, `<ul>${times(4, () => `<li>${words(4, 9)}</li>`)}</ul>`);

export const megaMenu = (name) =>
  `<div class="${name}"><ul>${times(8, () => `<li class="level0">${link()}<div>${times(3, () => `<div><h4>${link()}</h4>${links(pick(4, 9))}</div>`)}</div></li>`)}</ul></div>`;
export const columns = (name) =>
  `<div class="${name}">${times(4, () => `<div><h4>${words(2)}</h4>${links(pick(4, 8))}</div>`)}</div>`;
export const facets = (name) =>
  `<div class="${name}">${times(5, () => `<div><h3>${words(1)}</h3><ul>${times(pick(5, 14), () => `<li>${link()} <span class="count">(${pick(1, 300)})</span></li>`)}</ul></div>`)}</div>`;
export const teasers = (name, count) =>
  `<div class="${name}"><h3>${words(2)}</h3>${times(count, (i) => `<div class="mini"><img src="/t/${i}.jpg">${link(words(3, 7))}<span>${user()}</span><small>${day()}</small></div>`)}</div>`;

export const page = (body) => `<!doctype html><html lang="en"><title>${words(3)}</title><body>${body}</body></html>`;
