import type { VNode } from 'preact';
import type { Crawl, Delivery } from '../../shapes.js';
import { Button } from '../parts/controls.js';
import { DeleteButton } from '../parts/delete-button.js';
import { Problem } from '../parts/states.js';
import { counted, moment } from '../parts/wording.js';
import { goTo } from '../route.js';
import { request } from '../service/api.js';
import { useAction } from '../service/hooks.js';
import { fileStem, saveFile } from '../service/save-file.js';

interface Props {
  crawl: Crawl;
  refresh(): void;
}

export function RunActions({ crawl, refresh, name, table }: Props & { name: string; table: string }): VNode {
  const { id, status, stats } = crawl;
  const { busy, problem, run } = useAction();
  const download = (format: string) => (): void =>
    run(async () => {
      const response = await request(`crawls/${id}/export`, { query: { table, format } });
      saveFile(`${fileStem(name)}.${format}`, await response.blob());
    });
  const isPaused = status === 'paused';
  const toggle = (): void =>
    run(() => request(`crawls/${id}/${isPaused ? 'resume' : 'pause'}`, { method: 'POST' }).then(refresh));
  const isEmpty = (crawl.tables.length > 0 ? stats.records : stats.pages) === 0;
  return (
    <>
      <div class="row wrap">
        {(isPaused || status === 'running') && (
          <Button icon={isPaused ? 'play' : 'pause'} onClick={toggle}>
            {isPaused ? 'Resume' : 'Pause'}
          </Button>
        )}
        <Button kind="primary" icon="download" busy={busy} disabled={isEmpty} onClick={download('csv')}>
          Download CSV
        </Button>
        <Button label="Download JSON" disabled={isEmpty} onClick={download('json')}>
          JSON
        </Button>
        <DeleteButton
          what="this run"
          consequence="It stops, and its records are gone for good."
          onDelete={() => run(() => request(`crawls/${id}`, { method: 'DELETE' }).then(() => goTo('runs')))}
        />
      </div>
      <Problem text={problem} />
    </>
  );
}

function describeDelivery({ status, delivered, lastError, nextAttemptAt }: Delivery): string {
  const sent = `The webhook has accepted ${counted(delivered, 'record')}`;
  if (status === 'delivered') return `${sent}.`;
  if (status === 'sending') return `${sent} so far.`;
  return `${sent}. ${lastError ?? ''} ${nextAttemptAt ? `The next attempt is on ${moment(nextAttemptAt)}.` : ''}`;
}

export function WebhookStatus({ crawl: { id, webhook }, refresh }: Props): VNode | null {
  const { busy, problem, run } = useAction();
  if (!webhook) return null;
  const isStuck = webhook.status === 'failed' || webhook.status === 'retrying';
  const retry = (): void => run(() => request(`crawls/${id}/webhook/retry`, { method: 'POST' }).then(refresh));
  return (
    <div class={isStuck ? 'notice card' : 'notice card calm'} role="status">
      <p>{problem ?? describeDelivery(webhook)}</p>
      {isStuck && (
        <Button busy={busy} onClick={retry}>
          Send again now
        </Button>
      )}
    </div>
  );
}
