import { parseHtml } from 'trawlet';

const SAMPLE = `<!doctype html><html lang=en><head><meta charset="utf-8"><title>a</title><script>a<b</script></head>
<body><!-- a --><ul class="a"><li><a href="/a">a &amp; b</a><li><a href=b rel=next><b>b</b></a></ul>
<div><p>a<br><img src="a"></div><table><tr><td>a</table></body></html>`;

/** Has the parser compiled during start-up, whose CPU time is not taken from the first request's. */
export function warmUp(): void {
  for (const node of parseHtml(new TextEncoder().encode(SAMPLE)).findAll('.a a[href]')) node.getText();
}
