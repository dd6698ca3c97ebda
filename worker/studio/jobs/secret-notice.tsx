import type { VNode } from 'preact';
import { Button } from '../parts/controls.js';
import { newSecret } from './job-actions.js';

function dismiss(): void {
  newSecret.value = undefined;
}

export function SecretNotice(): VNode | null {
  if (!newSecret.value) return null;
  return (
    <div class="notice card" role="status">
      <div class="stack tight">
        <p>
          <b>Keep this secret.</b> It signs the webhook messages of “{newSecret.value.job.name}”, and is shown only now.
        </p>
        <code class="command">{newSecret.value.secret}</code>
      </div>
      <Button onClick={dismiss}>I have it</Button>
    </div>
  );
}
