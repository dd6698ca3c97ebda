import type { VNode } from 'preact';
import type { Crawl, Job } from '../../shapes.js';
import { ListScreen } from '../parts/list-screen.js';
import { StatusBadge } from '../parts/status-badge.js';
import { bareUrl, counted, moment } from '../parts/wording.js';
import { usePolled } from '../service/hooks.js';

function RunRow({ crawl, name }: { crawl: Crawl; name?: string }): VNode {
  const { id, start, status, stats, createdAt } = crawl;
  const counts = [counted(stats.records, 'record'), counted(stats.pages, 'page')];
  return (
    <li>
      <a class="run-row" href={`#/runs/${id}`}>
        <div class="lines">
          <b>{name ?? new URL(start[0]).host}</b>
          <span class="hint">{bareUrl(start[0])}</span>
        </div>
        <span>{[...counts, ...(stats.errors > 0 ? [counted(stats.errors, 'error')] : [])].join(' · ')}</span>
        <span class="hint">{moment(createdAt)}</span>
        <StatusBadge status={status} />
      </a>
    </li>
  );
}

export function RunsScreen(): VNode {
  const jobs = usePolled<Job[]>('jobs', () => undefined, { limit: '100' }).data;
  return (
    <ListScreen<Crawl>
      title="Runs"
      path="crawls"
      empty={{
        icon: 'play',
        title: 'Nothing has run yet',
        text: 'Each run appears here, with its records to download.',
      }}
      row={(crawl) => <RunRow key={crawl.id} crawl={crawl} name={jobs?.find(({ id }) => id === crawl.jobId)?.name} />}
    />
  );
}
