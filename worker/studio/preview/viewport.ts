// The frame takes no pointer and no focus. A scroller of the studio's own lies around it and moves it along.

/** Pages are laid out for a desktop window and scaled down, unless that would make them too small to read. */
const DESKTOP_WIDTH = 1100;
const MIN_SCALE = 0.7;

export interface ViewportParts {
  scroller: HTMLElement;
  /** As large as the whole page. */
  extent: HTMLElement;
  /** As large as the scroller's window, where it stays. */
  pane: HTMLElement;
  frame: HTMLIFrameElement;
}

export const scaleOf = ({ scroller }: ViewportParts): number =>
  Math.min(1, Math.max(MIN_SCALE, scroller.clientWidth / DESKTOP_WIDTH));

function setSize({ style }: HTMLElement, width: number, height: number): void {
  style.width = `${Math.floor(width)}px`;
  style.height = `${Math.floor(height)}px`;
}

/** Sizes the frame to the scroller, and the scroller's extent to the page, and brings the frame to the same place. */
export function fitFrame(parts: ViewportParts): void {
  const { scroller, extent, pane, frame } = parts;
  const { clientWidth, clientHeight } = scroller;
  const scale = scaleOf(parts);
  setSize(pane, clientWidth, clientHeight);
  setSize(frame, Math.ceil(clientWidth / scale), Math.ceil(clientHeight / scale));
  frame.style.scale = String(scale);
  const page = frame.contentDocument?.scrollingElement;
  if (!page) return;
  const beyond = (whole: number, visible: number): number => Math.max(0, whole - visible) * scale;
  setSize(
    extent,
    clientWidth + beyond(page.scrollWidth, frame.clientWidth),
    clientHeight + beyond(page.scrollHeight, frame.clientHeight),
  );
  // A page that is written from right to left scrolls from 0 to the negative.
  const isReversed = frame.contentWindow?.getComputedStyle(frame.contentDocument?.body ?? page).direction === 'rtl';
  scroller.dir = isReversed ? 'rtl' : 'ltr';
  page.scrollTo(scroller.scrollLeft / scale, scroller.scrollTop / scale);
}

/** Scrolls an element of the page into view, if it is not. */
export function reveal(parts: ViewportParts, element: Element): void {
  const { scroller, frame } = parts;
  const { top, bottom } = element.getBoundingClientRect();
  if (top >= 0 && bottom <= frame.clientHeight) return;
  const page = element.ownerDocument.scrollingElement;
  const scale = scaleOf(parts);
  element.scrollIntoView({ block: bottom - top > frame.clientHeight ? 'start' : 'center', behavior: 'instant' });
  if (page) scroller.scrollTo(page.scrollLeft * scale, page.scrollTop * scale);
}

/** A pointer's position in the page's own coordinates. */
export function pointOf(parts: ViewportParts, { clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top } = parts.pane.getBoundingClientRect();
  const scale = scaleOf(parts);
  return [(clientX - left) / scale, (clientY - top) / scale];
}
