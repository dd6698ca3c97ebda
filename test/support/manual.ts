import { transformSync } from 'esbuild';
import { projectFiles, readProjectFile } from './project.js';

export const MANUAL = ['README.md', ...projectFiles('docs', /\.md$/)];

const FENCE = /^ *(`{3,})(\w*)(.*)\n([\s\S]*?)^ *\1$/gm;

/** A page's fenced blocks. `place` is the file and line, and `mark` is what follows the language. */
function fencesOf(page) {
  const text = readProjectFile(page);
  return Array.from(text.matchAll(FENCE), ({ 2: language, 3: mark, 4: code, index }) => {
    return { place: `${page}:${text.slice(0, index).split('\n').length}`, language, mark: mark.trim(), code };
  });
}

/** A page's whole programs. A fragment, or one that needs workerd or a database, is marked `no-run`. */
export const programsOf = (page) =>
  fencesOf(page).filter(({ language, mark }) => /^(ts|js)$/.test(language) && mark !== 'no-run');

/** A program as JavaScript, with `origin` in place of example.com. */
export function runnable({ code, language }, origin) {
  const local = code.replace(/(https?:\/\/)?([\w-]+\.)*example\.com/g, origin);
  return transformSync(local, { loader: language, target: 'es2023' }).code;
}
