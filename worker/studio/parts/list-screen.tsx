import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { usePolled } from '../service/hooks.js';
import { Button } from './controls.js';
import type { IconName } from './icon.js';
import { Empty, Failure, Loading, Problem } from './states.js';

const PAGE_SIZE = 25;
const POLL_MS = 3000;

interface ListScreenProps<Item> {
  title: string;
  /** The route that lists the items, newest first. */
  path: string;
  empty: { icon: IconName; title: string; text: string };
  row(item: Item, refresh: () => void): VNode;
  children?: ComponentChildren;
}

/** A list that keeps itself up to date, a page at a time. */
export function ListScreen<Item extends { id: string }>({
  title,
  path,
  empty,
  row,
  children,
}: ListScreenProps<Item>): VNode {
  const [ends, setEnds] = useState<string[]>([]);
  const query = { limit: String(PAGE_SIZE + 1), before: ends.at(-1) ?? '~' };
  const { data, problem, refresh } = usePolled<Item[]>(path, () => POLL_MS, query);
  const body = (): VNode => {
    if (!data && problem) {
      return (
        <Failure title={`The ${title.toLowerCase()} could not be loaded`} text={problem}>
          <Button onClick={refresh}>Try again</Button>
        </Failure>
      );
    }
    if (!data) return <Loading text="Loading…" />;
    if (data.length > 0) return <ul class="item-list">{data.slice(0, PAGE_SIZE).map((item) => row(item, refresh))}</ul>;
    return (
      <Empty icon={empty.icon} title={empty.title}>
        <p>{empty.text}</p>
        <a class="button primary" href="#/">
          Build a job
        </a>
      </Empty>
    );
  };
  return (
    <main class="screen stack">
      <h1>{title}</h1>
      {children}
      <Problem text={data && problem} />
      <div class="card flush">{body()}</div>
      <div class="row end">
        {ends.length > 0 && <Button onClick={() => setEnds(ends.slice(0, -1))}>Newer</Button>}
        {data && data.length > PAGE_SIZE && (
          <Button onClick={() => setEnds([...ends, data[PAGE_SIZE - 1].id])}>Older</Button>
        )}
      </div>
    </main>
  );
}
