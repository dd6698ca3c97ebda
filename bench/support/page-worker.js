// Runs inside workerd: fetches pages from the benchmark's origin, and reads each with one contender.
import { rewriterLinks, rewriterSelect, trawletLinks, trawletSelect } from './contenders.js';

const CONTENDERS = {
  trawlet: (response, selector) => (selector ? trawletSelect(response, selector) : trawletLinks(response)),
  HTMLRewriter: (response, selector) => (selector ? rewriterSelect(response, selector) : rewriterLinks(response)),
  download: async (response) => (await response.arrayBuffer()).byteLength && 1,
};

export default {
  async fetch(request) {
    const { contender, origin, paths, selector } = Object.fromEntries(new URL(request.url).searchParams);
    let count = 0;
    for (const path of paths.split(','))
      count += await CONTENDERS[contender](await fetch(`${origin}/${path}`), selector);
    return Response.json(count);
  },
};
