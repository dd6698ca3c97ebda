import type { VNode } from 'preact';
import { Button } from '../parts/controls.js';
import { step } from './draft.js';
import { FieldsStep } from './fields-step.js';
import type { LoadedPage } from './page.js';
import { PagesStep } from './pages-step.js';
import { outcome } from './picking.js';
import { extraction } from './records.js';
import { RunStep } from './run-step.js';

const STEPS = [
  ['fields', 'Fields'],
  ['pages', 'Pages'],
  ['run', 'Run'],
] as const;

const show = (name: typeof step.value) => (): void => {
  step.value = name;
  outcome.value = undefined;
};

export function SidePanel({ page }: { page: LoadedPage }): VNode {
  const current = step.value;
  return (
    <section class="pane side-panel" aria-label="Job">
      <nav class="steps" aria-label="Steps">
        {STEPS.map(([name, label], index) => (
          <button key={name} type="button" aria-current={name === current ? 'step' : undefined} onClick={show(name)}>
            <span aria-hidden="true">{index + 1}</span>
            {label}
          </button>
        ))}
      </nav>
      {current === 'fields' && <FieldsStep page={page} />}
      {current === 'pages' && <PagesStep page={page} />}
      {current === 'run' ? (
        <RunStep />
      ) : (
        <footer>
          <Button
            kind="primary"
            disabled={extraction.value.columns.length === 0}
            onClick={show(current === 'fields' ? 'pages' : 'run')}
          >
            {current === 'fields' ? 'Next: choose pages' : 'Next: run it'}
          </Button>
        </footer>
      )}
    </section>
  );
}
