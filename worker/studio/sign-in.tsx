import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Form, TextInput } from './parts/controls.js';
import { Logo } from './parts/icon.js';
import { Problem } from './parts/states.js';
import { request, signInProblem, token } from './service/api.js';
import { useAction } from './service/hooks.js';

async function signIn(bearer: string): Promise<void> {
  if (/[^ -~]/.test(bearer)) throw new Error('That is not a token: it has characters that no token has.');
  await request('jobs', { query: { limit: '1' }, bearer });
  signInProblem.value = undefined;
  token.value = bearer;
}

export function SignIn(): VNode {
  const [typed, setTyped] = useState('');
  const { busy, problem, run } = useAction();
  return (
    <main class="sign-in">
      <Form class="card stack" onSubmit={() => run(() => signIn(typed.trim()))}>
        <Logo />
        <h1>Sign in to the studio</h1>
        <TextInput label="API token" type="password" required autofocus value={typed} onValue={setTyped} />
        <Problem text={problem ?? signInProblem.value} />
        <Button kind="primary" submit busy={busy}>
          Sign in
        </Button>
        <p class="hint">
          <code>npm run deploy</code> shows the token once. <code>npm run dev</code> prints a link that signs you in.
        </p>
      </Form>
    </main>
  );
}
