import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../parts/controls.js';
import { Failure, Loading } from '../parts/states.js';
import { bareUrl } from '../parts/wording.js';
import { AddressBar } from './address-bar.js';
import { changeDraft, draft } from './draft.js';
import { loadPage, pageState } from './page.js';
import { PagePane } from './page-pane.js';
import { RecordsPane } from './records-pane.js';
import { SidePanel } from './side-panel.js';
import { Welcome } from './welcome.js';

function loadUnrendered(): void {
  changeDraft({ render: false });
  void loadPage();
}

function Body(): VNode {
  const state = pageState.value;
  const { url, render } = draft.value;
  if (state.status === 'loaded') {
    return (
      <div class="workspace">
        <PagePane page={state.page} />
        <SidePanel page={state.page} />
        <RecordsPane />
      </div>
    );
  }
  if (state.status !== 'failed') return <Loading text={`${render ? 'Rendering' : 'Loading'} ${bareUrl(url)}…`} />;
  return (
    <Failure title="The page could not be loaded" text={state.message}>
      <Button onClick={loadPage}>Try again</Button>
      {render && <Button onClick={loadUnrendered}>Load it without scripts</Button>}
    </Failure>
  );
}

export function BuildScreen(): VNode {
  // After a reload the draft is still there, and its page is not.
  useEffect(() => void (draft.value.url && pageState.value.status === 'empty' && loadPage()), []);
  if (!draft.value.url) return <Welcome />;
  return (
    <main class="builder">
      <AddressBar />
      <Body />
    </main>
  );
}
