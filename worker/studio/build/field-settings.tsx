import type { VNode } from 'preact';
import type { FieldOptions, FieldType } from 'trawlet';
import { Button, Select, Switch, TextInput } from '../parts/controls.js';
import { schemaDraft } from './draft.js';
import { changeOptions, moveField, renameField, shiftField } from './edits.js';
import { childrenOf, type DraftField, lineageOf, pathOf } from './fields.js';
import { pickedNodes } from './records.js';

export const TYPES: Record<FieldType, string> = {
  text: 'Text',
  number: 'Number',
  int: 'Whole number',
  url: 'Address',
  date: 'Date',
  datetime: 'Date and time',
  boolean: 'Yes or no',
  exists: 'Is it there',
  html: 'HTML',
  json: 'JSON',
};

const TYPES_WITH_LOCALE: (FieldType | undefined)[] = ['number', 'int', 'date', 'datetime'];

interface Props {
  field: DraftField;
}

const setter =
  (field: DraftField, key: keyof FieldOptions) =>
  (value: string | boolean): void =>
    changeOptions(field, { [key]: value });

function ValueSettings({ field }: Props): VNode {
  const { type, attr = '', pattern = '', locale = '' } = field.options;
  const [example] = pickedNodes.value.get(field.id) ?? [];
  const names = new Set([...Object.keys(example?.attributes ?? {}), attr].filter(Boolean));
  const sources = { '': 'Its text', ...Object.fromEntries([...names].map((name) => [name, `Attribute ${name}`])) };
  const setType = (chosen: FieldType): void => changeOptions(field, { type: chosen === 'text' ? undefined : chosen });
  return (
    <>
      <div class="pair">
        <Select label="Type" value={type ?? 'text'} options={TYPES} onValue={setType} />
        <Select<string> label="Read" value={attr} options={sources} onValue={setter(field, 'attr')} />
      </div>
      <div class="pair">
        <TextInput
          label="Pattern to keep"
          code
          placeholder="As in (\d+)"
          value={String(pattern)}
          onValue={setter(field, 'pattern')}
        />
        {(locale || TYPES_WITH_LOCALE.includes(type)) && (
          <TextInput
            label="Language"
            placeholder="The page's"
            offers={['en-US', 'en-GB', 'de', 'fr', 'es']}
            value={locale}
            onValue={setter(field, 'locale')}
          />
        )}
      </div>
    </>
  );
}

function GroupChoice({ field }: Props): VNode | null {
  const { fields } = schemaDraft.value;
  const groups = fields.filter(({ id, isGroup }) => isGroup && !lineageOf(fields, id).includes(field));
  if (groups.length === 0) return null;
  // Keys that are numbers would be sorted before the first.
  const options = Object.fromEntries([
    ['#', 'No group'],
    ...groups.map(({ id }) => [`#${id}`, pathOf(fields, id).join(' › ')]),
  ]);
  const move = (key: string): void => moveField(field, key === '#' ? undefined : Number(key.slice(1)));
  return <Select<string> label="Inside" value={`#${field.parent ?? ''}`} options={options} onValue={move} />;
}

export function FieldSettings({ field }: Props): VNode {
  const { id, name, options, isGroup, choices, parent } = field;
  const siblings = childrenOf(schemaDraft.value.fields, parent);
  return (
    <div class="field-settings stack">
      <div class="pair">
        <TextInput label="Name" value={name} onValue={(typed) => renameField(id, typed)} />
        <GroupChoice field={field} />
      </div>
      {choices ? (
        <p class="hint">This field tries several selectors in turn. Change them with “Edit as JSON”.</p>
      ) : (
        <TextInput
          label="Selector"
          code
          placeholder={parent === undefined ? 'The whole record' : 'The whole group'}
          hint={
            isGroup
              ? 'While this group is open, what you click on goes into it.'
              : options.from === 'before' && 'Reads the last match before each record.'
          }
          value={options.select ?? ''}
          onValue={setter(field, 'select')}
        />
      )}
      {!choices && !isGroup && <ValueSettings field={field} />}
      <div class="row">
        {!choices && (
          <>
            <Switch checked={options.all ?? false} onValue={setter(field, 'all')}>
              Every match
            </Switch>
            <Switch checked={options.required ?? false} onValue={setter(field, 'required')}>
              Required
            </Switch>
          </>
        )}
        <span class="grow" />
        <Button
          kind="quiet"
          icon="up"
          label="Move up"
          disabled={siblings[0] === field}
          onClick={() => shiftField(field, -1)}
        />
        <Button
          kind="quiet"
          icon="down"
          label="Move down"
          disabled={siblings.at(-1) === field}
          onClick={() => shiftField(field, 1)}
        />
      </div>
    </div>
  );
}
