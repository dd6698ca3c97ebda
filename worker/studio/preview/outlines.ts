/** Elements to mark on the page. */
export interface Outline {
  elements: Element[];
  colour: string;
  look: 'record' | 'field' | 'active' | 'similar' | 'pointed';
  /** Written beside the first of them that is in view. */
  label?: string;
}

const LOOKS = {
  record: { width: 1, dash: [4, 3], fill: 0, margin: 0.5 },
  field: { width: 1, dash: [], fill: 0.08, margin: 0.5 },
  active: { width: 2, dash: [], fill: 0.18, margin: 1 },
  similar: { width: 1.5, dash: [3, 2], fill: 0.12, margin: 1 },
  pointed: { width: 2, dash: [], fill: 0.14, margin: 2 },
};

const LABEL_HEIGHT = 18;

function drawLabel(context: CanvasRenderingContext2D, text: string, box: DOMRect, room: number): void {
  context.font = '600 11px system-ui, sans-serif';
  const width = context.measureText(text).width + 12;
  const x = Math.max(0, Math.min(box.left, room - width));
  const y = box.top >= LABEL_HEIGHT + 1 ? box.top - LABEL_HEIGHT - 1 : box.bottom + 1;
  context.beginPath();
  context.roundRect(x, y, width, LABEL_HEIGHT, 4);
  context.fill();
  context.fillStyle = '#fff';
  context.fillText(text, x + 6, y + 13);
}

function boxesOf({ elements, look }: Outline, scale: number, roomBelow: number): DOMRect[] {
  const { margin } = LOOKS[look];
  return elements.flatMap((element) => {
    const { x, y, width, height, bottom } = element.getBoundingClientRect();
    if (width === 0 || bottom <= 0 || y * scale >= roomBelow) return [];
    return new DOMRect(x * scale - margin, y * scale - margin, width * scale + 2 * margin, height * scale + 2 * margin);
  });
}

/** What each canvas shows, so that a page at rest costs no drawing. */
const drawn = new WeakMap<HTMLCanvasElement, string>();

/** Draws on a canvas over the frame, where the page's styles cannot reach. The frame is shown at `scale`. */
export function drawOutlines(canvas: HTMLCanvasElement, outlines: Outline[], scale: number): void {
  const { clientWidth, clientHeight } = canvas;
  const shapes = outlines.map((outline) => ({
    ...outline,
    elements: [],
    boxes: boxesOf(outline, scale, clientHeight),
  }));
  const picture = JSON.stringify([clientWidth, clientHeight, devicePixelRatio, shapes]);
  const context = canvas.getContext('2d');
  if (!context || drawn.get(canvas) === picture) return;
  drawn.set(canvas, picture);
  canvas.width = clientWidth * devicePixelRatio;
  canvas.height = clientHeight * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  for (const { boxes, colour, look, label } of shapes) {
    const { width, dash, fill } = LOOKS[look];
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
    context.setLineDash(dash);
    context.beginPath();
    for (const box of boxes) context.roundRect(box.x, box.y, box.width, box.height, 3);
    context.stroke();
    context.globalAlpha = fill;
    context.fill();
    context.globalAlpha = 1;
    if (label && boxes.length > 0) drawLabel(context, label, boxes[0], clientWidth);
  }
}
