import type { VNode } from 'preact';
import { BuildScreen } from './build/build-screen.js';
import { JobsScreen } from './jobs/jobs-screen.js';
import { Logo } from './parts/icon.js';
import { route } from './route.js';
import { RunScreen } from './runs/run-screen.js';
import { RunsScreen } from './runs/runs-screen.js';
import { token } from './service/api.js';
import { SignIn } from './sign-in.js';

const SECTIONS = { '': 'Build', jobs: 'Jobs', runs: 'Runs' };

function signOut(): void {
  sessionStorage.clear();
  location.replace(location.pathname);
}

function Screen(): VNode {
  const [section, id] = route.value;
  if (section === 'jobs') return <JobsScreen />;
  if (section === 'runs') return id ? <RunScreen key={id} id={id} /> : <RunsScreen />;
  return <BuildScreen />;
}

export function App(): VNode {
  if (token.value === null) return <SignIn />;
  const [current = ''] = route.value;
  return (
    <>
      <header class="top-bar">
        <Logo />
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([section, label]) => (
            <a key={section} href={`#/${section}`} aria-current={section === current ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <button type="button" class="quiet" onClick={signOut}>
          Sign out
        </button>
      </header>
      <Screen />
    </>
  );
}
