// `find`, `findAll` and `matches` of a node. As in a browser, their selectors see the node's ancestors.
import type { Node } from '../dom/node.js';
import { provideQueries } from '../dom/queries.js';
import { Run } from './run.js';
import { compileAbsolute, search } from './selector.js';

function query(scope: Node, selector: string, matches: Node[] | null): Node | null {
  const run = new Run(scope.isElement ? scope : null, false, null);
  return search(scope.firstChild, scope, compileAbsolute(selector).test, run, matches);
}

/** Every module that hands out nodes calls this as it loads. */
export function enableQueries(): void {
  provideQueries({
    find: (scope, selector) => query(scope, selector, null),
    findAll(scope, selector) {
      const matches: Node[] = [];
      query(scope, selector, matches);
      return matches;
    },
    matches: (node, selector) => compileAbsolute(selector).matches(node),
  });
}
