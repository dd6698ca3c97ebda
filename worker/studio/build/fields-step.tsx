import type { VNode } from 'preact';
import { Button } from '../parts/controls.js';
import { openField, schemaDraft, undo, undoable } from './draft.js';
import { addField } from './edits.js';
import { FieldList } from './field-list.js';
import type { LoadedPage } from './page.js';
import { RecordsChoice } from './records-choice.js';
import { SchemaEditor } from './schema-editor.js';
import { Suggestions } from './suggestions.js';

export function FieldsStep({ page }: { page: LoadedPage }): VNode {
  const { fields } = schemaDraft.value;
  const parent = fields.find(({ id, isGroup }) => isGroup && id === openField.value)?.id;
  return (
    <div class="step stack">
      <Suggestions page={page} />
      <RecordsChoice page={page} />
      <div class="stack tight">
        <div class="row">
          <h2 class="grow">Fields</h2>
          <Button kind="quiet" icon="undo" disabled={undoable.value.length === 0} onClick={undo}>
            Undo
          </Button>
        </div>
        {fields.length === 0 && <p class="placeholder">Click on the page to add the first field.</p>}
        <FieldList parent={undefined} />
        <div class="row">
          <Button icon="plus" label="Add a field" onClick={() => addField({ name: 'field', options: {}, parent })}>
            Field
          </Button>
          <Button
            icon="plus"
            label="Add a group"
            onClick={() => addField({ name: 'group', options: {}, isGroup: true, parent })}
          >
            Group
          </Button>
          <span class="grow" />
          <SchemaEditor page={page} />
        </div>
      </div>
    </div>
  );
}
