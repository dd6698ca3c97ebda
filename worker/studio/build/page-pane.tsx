import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button, Select, Switch } from '../parts/controls.js';
import { Icon } from '../parts/icon.js';
import { Problem } from '../parts/states.js';
import { shorten } from '../parts/wording.js';
import { Preview } from '../preview/preview.js';
import { changeDraft, draft, openField } from './draft.js';
import { marks, nextLink } from './marks.js';
import { type LoadedPage, loadPage } from './page.js';
import { outcome, pick, picksNextLink, pointed } from './picking.js';
import { pickedNodes } from './records.js';

const ENCODINGS = {
  '': 'Unicode (UTF-8)',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic (Windows)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-874': 'Thai',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC)',
  gbk: 'Chinese (simplified)',
  big5: 'Chinese (traditional)',
  'euc-kr': 'Korean',
};

function setEncoding(encoding: string): void {
  changeDraft({ encoding });
  void loadPage();
}

function PageIssues({ page }: { page: LoadedPage }): VNode | null {
  const { encoding } = draft.value;
  const [issue] = page.issues;
  if (!encoding && issue?.code !== 'encoding') return <Problem text={issue?.message} />;
  return (
    <div class="notice">
      <p>This page does not say how its text is encoded. If letters look wrong, choose its writing system.</p>
      <Select<string> label="Encoding" value={encoding} options={ENCODINGS} onValue={setEncoding} />
    </div>
  );
}

export function PagePane({ page }: { page: LoadedPage }): VNode {
  const [covering, setCovering] = useState(0);
  const [hidesCovering, setHidesCovering] = useState(true);
  useEffect(() => {
    outcome.value = undefined;
    pointed.value = undefined;
  }, [page]);
  const prompt = picksNextLink.value
    ? 'Click on the link to the next page.'
    : 'Click on anything in the page to make it a field.';
  const { text = prompt, link } = outcome.value ?? {};
  const [firstPicked] = pickedNodes.value.get(openField.value) ?? [];
  return (
    <section class="pane page-pane" aria-label="Page">
      <header>
        <Icon name="pointer" />
        <p role="status">{text}</p>
        {link && (
          <Button icon="plus" onClick={() => pick(link, true)}>
            Add its link too
          </Button>
        )}
        {covering > 0 && (
          <Switch checked={hidesCovering} onValue={setHidesCovering}>
            Hide pop-ups
          </Switch>
        )}
      </header>
      <PageIssues page={page} />
      <Preview
        key={page.serial}
        page={page}
        marks={marks.value}
        focus={nextLink.value ?? (outcome.value ? undefined : firstPicked)}
        hidesCovering={hidesCovering}
        pointed={pointed.value}
        onPoint={(node) => {
          pointed.value = node;
        }}
        onPick={pick}
        onCovering={setCovering}
      />
      <p id="preview-keys" class="keys">
        <kbd>↓</kbd> <kbd>↑</kbd> next and previous · <kbd>←</kbd> <kbd>→</kbd> wider and narrower · <kbd>Enter</kbd>{' '}
        add
      </p>
      <p class="unseen" aria-live="polite">
        {pointed.value && shorten(pointed.value.getAttribute('alt') ?? pointed.value.getText().trim(), 120)}
      </p>
    </section>
  );
}
