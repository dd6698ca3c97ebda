// https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately
import { Tag, Trait } from '../../dom/tags.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';

export function resetMode(b: TreeBuilder): void {
  const depth = b.stack.depthOfTrait(Trait.SetsMode);
  const isContext = depth === 0 && b.context !== null;
  b.mode = modeInside(b, (b.context !== null && isContext ? b.context : b.stack.elements[depth]).type.id, isContext);
}

function modeInside(b: TreeBuilder, id: Tag, isContext: boolean): Mode {
  switch (id) {
    case Tag.Td:
    case Tag.Th:
      return isContext ? Mode.InBody : Mode.InCell;
    case Tag.Tr:
      return Mode.InRow;
    case Tag.Tbody:
    case Tag.Thead:
    case Tag.Tfoot:
      return Mode.InTableBody;
    case Tag.Caption:
      return Mode.InCaption;
    case Tag.Colgroup:
      return Mode.InColumnGroup;
    case Tag.Table:
      return Mode.InTable;
    case Tag.Template:
      return b.templateModes[b.templateModes.length - 1];
    case Tag.Head:
      return isContext ? Mode.InBody : Mode.InHead;
    case Tag.Frameset:
      return Mode.InFrameset;
    case Tag.Html:
      return b.head === null ? Mode.BeforeHead : Mode.AfterHead;
    default:
      return Mode.InBody;
  }
}
