import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { Button } from './controls.js';

/** Asks before it deletes. `what` completes "Delete ...?". */
export function DeleteButton(props: { what: string; consequence: string; onDelete(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const confirm = (): void => {
    dialog.current?.close();
    props.onDelete();
  };
  return (
    <>
      <Button kind="quiet" icon="trash" label={`Delete ${props.what}`} onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} class="card" aria-labelledby={id}>
        <div class="stack">
          <h2 id={id}>Delete {props.what}?</h2>
          <p>{props.consequence}</p>
          <div class="row end">
            <Button onClick={() => dialog.current?.close()}>Keep it</Button>
            <Button kind="danger" onClick={confirm}>
              Delete
            </Button>
          </div>
        </div>
      </dialog>
    </>
  );
}
