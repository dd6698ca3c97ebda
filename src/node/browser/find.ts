import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CrawlError } from '../../errors.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

/** Where installers put a browser on the systems that leave it off PATH. */
function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    );
  }
  const roots = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
  const programs = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
  return programs.flatMap((program) => roots.map((root) => join(root, program)));
}

function onPath(name: string): string[] {
  const file = process.platform === 'win32' ? name.replace(/(\.exe)?$/i, '.exe') : name;
  return (process.env.PATH ?? '').split(delimiter).flatMap((folder) => (folder ? join(folder, file) : []));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of the program that the user named, or else of the first Chrome, Chromium or Edge that is installed. */
export function findBrowser(given: string | undefined): string {
  const named = given !== undefined && (/[\\/]/.test(given) ? [given] : onPath(given));
  const found = (named || [...NAMES.flatMap(onPath), ...usualPlaces()]).find(isFile);
  if (found) return found;
  const problem = named
    ? `There is no browser at ${JSON.stringify(given)}.`
    : 'Rendering needs Chrome or Chromium, and none was found.';
  const install = INSTALL_COMMANDS[process.platform] ?? 'sudo apt install chromium';
  const remedy = `Install one with "${install}", or name one with --browser, "render.browser" or TRAWLET_BROWSER.`;
  throw new CrawlError('browser_missing', `${problem} ${remedy}`);
}
