import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { CrawlError } from '../../errors.js';
import type { DevtoolsReceiver, DevtoolsTransport } from '../../render/devtools/transport.js';
import { findBrowser } from './find.js';
import { browserFlags } from './flags.js';
import { createProfile, removeProfile } from './profile.js';

const START_MS = 60_000;
const KEPT_LOG_LENGTH = 600;
const HAS_GROUPS = process.platform !== 'win32';

/** Ends the browser with all its processes. Its profile holds nothing worth a clean exit. */
function kill(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill();
  } catch {
    // They have ended already.
  }
}

/** Messages on the pipe end with a zero byte. */
function readMessages(pipe: Socket, onMessage: (message: string) => void): void {
  let begun = '';
  pipe.setEncoding('utf8').on('data', (text: string) => {
    const parts = text.split('\0');
    parts[0] = begun + parts[0];
    begun = parts.pop() ?? '';
    for (const message of parts) onMessage(message);
  });
}

/** Starts a browser that lasts no longer than this process, and that does not keep it alive. */
export async function launchBrowser(given: string | undefined, receiver: DevtoolsReceiver): Promise<DevtoolsTransport> {
  const program = findBrowser(given);
  const profile = createProfile();
  // In a group of its own it is spared a terminal's Ctrl-C, so a crawl that is stopping does not see a crash.
  const child = spawn(program, browserFlags(profile), {
    detached: HAS_GROUPS,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    env: { ...process.env, TMPDIR: profile },
  });
  const pipes = child.stdio.slice(2) as Socket[];
  const [log, input, output] = pipes;
  let lastWords = '';
  log.setEncoding('utf8').on('data', (text: string) => {
    lastWords = (lastWords + text).slice(-KEPT_LOG_LENGTH);
  });
  for (const pipe of pipes) pipe.on('error', () => {});

  let isOver = false;
  const cleanUp = (): void => {
    // The group's id may be another's once its processes are gone.
    if (!isOver) kill(child);
    isOver = true;
    removeProfile(profile);
  };
  process.once('exit', cleanUp);
  const ended = new Promise<void>((resolve) => {
    child.once('exit', () => resolve());
    child.once('error', (error) => {
      lastWords = error.message;
      resolve();
    });
  }).then(() => {
    process.off('exit', cleanUp);
    cleanUp();
    receiver.onClose();
  });
  const close = (): Promise<void> => {
    child.ref();
    if (!isOver) kill(child);
    return ended;
  };

  const answered = new Promise<boolean>((resolve) => {
    readMessages(output, (message) => {
      resolve(true);
      receiver.onMessage(message);
    });
    ended.then(() => resolve(false));
  });
  const timer = setTimeout(close, START_MS);
  input.write('{"id":0,"method":"Browser.getVersion"}\0');
  const hasStarted = await answered;
  clearTimeout(timer);
  if (!hasStarted) throw new CrawlError('browser_failed', `${program} did not start as a browser. ${lastWords}`.trim());
  for (const handle of [child, ...pipes]) handle.unref();
  return { send: (message) => void input.write(`${message}\0`), close };
}
