import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Node } from 'trawlet';
import type { LoadedPage } from '../build/page.js';
import { Loading } from '../parts/states.js';
import { serviceUrl } from '../service/api.js';
import { drawOutlines, type Outline } from './outlines.js';
import { elementAfterKey, elementAt, scrollInnerPart } from './pointing.js';
import { type ShownPage, showPage } from './show-page.js';
import { hideCovering } from './uncover.js';
import { fitFrame, pointOf, reveal, scaleOf, type ViewportParts } from './viewport.js';

export type Mark = Omit<Outline, 'elements'> & { nodes: Node[] };

interface PreviewProps {
  page: LoadedPage;
  marks: Mark[];
  /** Is brought into view when it changes. */
  focus: Node | undefined;
  hidesCovering: boolean;
  pointed: Node | undefined;
  onPoint(node: Node | undefined): void;
  onPick(node: Node): void;
  onCovering(count: number): void;
}

const FRAME_PATIENCE_MS = 3000;

function partsOf(scroller: HTMLElement): ViewportParts {
  const extent = scroller.firstElementChild as HTMLElement;
  const pane = extent.firstElementChild as HTMLElement;
  return { scroller, extent, pane, frame: pane.firstElementChild as HTMLIFrameElement };
}

/** One page, to point at. Give it a `key` that changes with the page. */
export function Preview(props: PreviewProps): VNode {
  const { page, marks, focus, hidesCovering, pointed, onPoint, onPick, onCovering } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState<ShownPage>();
  const isFramed = useRef(false);
  const [attempt, setAttempt] = useState(1);
  const [lifetime] = useState(() => new AbortController());
  const parts = (): ViewportParts => partsOf(scroller.current as HTMLElement);
  const elementOf = (node: Node | undefined): Element | undefined => node && shown?.mirror.elements.get(node);

  const redraw = useRef(() => {});
  redraw.current = () => {
    if (!canvas.current) return;
    fitFrame(parts());
    const outlines = marks.map(({ nodes, ...mark }) => ({ ...mark, elements: shown?.positions.near(nodes) ?? [] }));
    drawOutlines(canvas.current, outlines, scaleOf(parts()));
  };

  useEffect(() => {
    const resizes = new ResizeObserver(() => redraw.current());
    resizes.observe(parts().scroller);
    // Images and fonts move the page about as they arrive, and a frame without scripts reports none of it.
    const timer = setInterval(() => redraw.current(), 250);
    return () => {
      lifetime.abort();
      resizes.disconnect();
      clearInterval(timer);
    };
  }, []);
  useEffect(() => {
    hideCovering(shown?.covering ?? [], hidesCovering);
    onCovering(shown?.covering.length ?? 0);
  }, [shown, hidesCovering]);
  useEffect(() => {
    fitFrame(parts());
    const element = elementOf(focus);
    if (element) reveal(parts(), element);
    shown?.positions.forget();
  }, [shown, focus]);
  useEffect(() => redraw.current());
  useEffect(() => {
    // A frame reports no failure to load, so it is asked for again until it is there.
    const timer = setTimeout(() => isFramed.current || setAttempt(attempt + 1), attempt * FRAME_PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [attempt]);

  const fill = (): void => {
    const document = parts().frame.contentDocument;
    // An error page is not the frame that was asked for, and lacks its policy.
    if (document?.title !== 'Preview') return;
    isFramed.current = true;
    void showPage(page, document, lifetime.signal, setShown);
  };
  const nodeAt = (event: MouseEvent): Node | undefined => {
    const element = shown && elementAt(shown.mirror, ...pointOf(parts(), event));
    return element && shown.mirror.nodeOf(element);
  };
  const onClick = (event: MouseEvent): void => {
    const node = nodeAt(event);
    if (node) onPick(node);
  };
  const onWheel = (event: WheelEvent): void => {
    if (!shown || !scrollInnerPart(shown.mirror, ...pointOf(parts(), event), event.deltaY)) return;
    event.preventDefault();
    shown.positions.forget();
    redraw.current();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = shown && elementAfterKey(shown.mirror, elementOf(pointed), event.key);
    if (next) {
      reveal(parts(), next);
      onPoint(shown.mirror.nodeOf(next));
    } else if (pointed && (event.key === 'Enter' || event.key === ' ')) onPick(pointed);
    else if (event.key === 'Escape') onPoint(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div class="preview" aria-busy={!shown}>
      <div
        ref={scroller}
        class="preview-scroller"
        role="application"
        aria-label="Page preview"
        aria-describedby="preview-keys"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move through the page.
        tabIndex={0}
        onScroll={() => redraw.current()}
        onKeyDown={onKeyDown}
        onBlur={() => onPoint(undefined)}
        onClick={onClick}
        onWheel={onWheel}
        onPointerMove={(event) => onPoint(nodeAt(event))}
        onPointerLeave={() => onPoint(undefined)}
      >
        <div>
          <div class="preview-pane">
            <iframe
              key={attempt}
              title="The page"
              // Scripts, forms, pop-ups, downloads and refreshes stay forbidden. The origin lets the studio build the copy.
              sandbox="allow-same-origin"
              src={new URL(`studio/frame${page.quirks ? '?quirks' : ''}`, serviceUrl).href}
              tabIndex={-1}
              onLoad={fill}
            />
            <canvas ref={canvas} />
          </div>
        </div>
      </div>
      {!shown && <Loading text="Loading the page's styles…" />}
    </div>
  );
}
