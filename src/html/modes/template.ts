// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate
import type { Node } from '../../dom/node.js';
import { Tag, Trait } from '../../dom/tags.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';
import { startHeadContent } from './head-content.js';
import { isCell, isTableStructure } from './table.js';

/** A template's first tag decides what kind of content it holds. */
export function startTagInTemplate(b: TreeBuilder, element: Node): void {
  if (element.type.traits & Trait.HeadContent) {
    startHeadContent(b, element);
    return;
  }
  b.mode = b.templateModes[b.templateModes.length - 1] = modeAround(element.type.id);
  b.processStartTag(element);
}

function modeAround(id: Tag): Mode {
  if (id === Tag.Col) return Mode.InColumnGroup;
  if (id === Tag.Tr) return Mode.InTableBody;
  if (isCell(id)) return Mode.InRow;
  return isTableStructure(id) ? Mode.InTable : Mode.InBody;
}
