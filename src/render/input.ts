import type { Protocol } from 'devtools-protocol';
import type { Session } from './devtools/session.js';
import type { Aim } from './in-page/hand.js';

type Key = Omit<Protocol.Input.DispatchKeyEventRequest, 'type'>;

const ENTER: Key = { key: 'Enter', code: 'Enter', text: '\r', windowsVirtualKeyCode: 13 };
const BACKSPACE: Key = { key: 'Backspace', code: 'Backspace', windowsVirtualKeyCode: 8 };

export async function moveMouse(session: Session, { x, y }: Pick<Aim, 'x' | 'y'>): Promise<void> {
  await session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y });
}

export async function clickMouse(session: Session, { x, y }: Aim): Promise<void> {
  for (const type of ['mousePressed', 'mouseReleased'] as const) {
    await session.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
  }
}

function keyOf(character: string): Key {
  if (character === '\n') return ENTER;
  const code = /[a-z\d ]/i.test(character) ? character.toUpperCase().charCodeAt(0) : undefined;
  return { key: character, text: character, windowsVirtualKeyCode: code };
}

/** Types over what is selected, key by key. A line break is the Enter key. */
export async function typeText(session: Session, text: string): Promise<void> {
  for (const key of text === '' ? [BACKSPACE] : [...text.replaceAll('\r\n', '\n')].map(keyOf)) {
    await session.send('Input.dispatchKeyEvent', { ...key, type: 'keyDown' });
    await session.send('Input.dispatchKeyEvent', { ...key, type: 'keyUp', text: undefined });
  }
}
