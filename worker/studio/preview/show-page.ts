import type { LoadedPage } from '../build/page.js';
import { Assets } from './assets.js';
import { showImages } from './images.js';
import { Mirror } from './mirror.js';
import { Positions } from './positions.js';
import { Styles } from './styles.js';
import { addFrameStyles, uncover } from './uncover.js';

/** The page is shown after this long, even if a style sheet is still on its way. */
const STYLE_PATIENCE_MS = 4000;

export interface ShownPage {
  mirror: Mirror;
  positions: Positions;
  /** What floats over the page. */
  covering: Element[];
}

/** Fills a frame's document. `onShown` is called when it is fit to be seen, and again if styles come late. */
export async function showPage(
  page: LoadedPage,
  document: Document,
  signal: AbortSignal,
  onShown: (shown: ShownPage) => void,
): Promise<void> {
  const mirror = new Mirror(page.root, document, page.rendered);
  const assets = new Assets(signal);
  const styles = new Styles(mirror, assets);
  const show = (): void =>
    void (signal.aborted || onShown({ mirror, positions: new Positions(mirror), covering: uncover(mirror) }));
  addFrameStyles(mirror);
  const applied = styles.apply(page.url, page.baseUrl);
  const images = showImages(mirror, assets, page.url, page.baseUrl);
  signal.addEventListener('abort', () => images.disconnect());
  const impatience = setTimeout(show, STYLE_PATIENCE_MS);
  await applied.finally(() => clearTimeout(impatience));
  show();
  await styles.fillIn();
}
