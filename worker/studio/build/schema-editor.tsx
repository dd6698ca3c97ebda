import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { compileSchema } from 'trawlet';
import { Button, Form } from '../parts/controls.js';
import { Problem } from '../parts/states.js';
import { messageOf } from '../service/api.js';
import { changeSchema, fromSchema, schemaDraft, toSchema } from './draft.js';
import type { LoadedPage } from './page.js';

/** The whole schema as text, for the keys that the panel has no control for. */
export function SchemaEditor({ page }: { page: LoadedPage }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const open = (): void => {
    setText(JSON.stringify(toSchema(schemaDraft.value), null, 2));
    setProblem(undefined);
    dialog.current?.showModal();
  };
  const apply = (): void => {
    try {
      const schema = JSON.parse(text.trim());
      compileSchema(schema, { compilePattern: page.compilePattern, follow: true });
      changeSchema(fromSchema(schema));
      dialog.current?.close();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <>
      <Button kind="quiet" onClick={open}>
        Edit as JSON
      </Button>
      <dialog ref={dialog} class="card wide" aria-label="The schema">
        <Form class="stack" onSubmit={apply}>
          <h2>The schema</h2>
          <textarea
            class="code"
            aria-label="Schema as JSON"
            rows={20}
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <Problem text={problem} />
          <div class="row end">
            <Button onClick={() => dialog.current?.close()}>Cancel</Button>
            <Button kind="primary" submit>
              Apply
            </Button>
          </div>
        </Form>
      </dialog>
    </>
  );
}
