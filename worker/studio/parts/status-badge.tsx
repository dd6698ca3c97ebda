import type { VNode } from 'preact';
import type { Run } from '../../shapes.js';

const LOOKS: Record<Run['status'], [text: string, tone: string]> = {
  running: ['Running', 'active'],
  paused: ['Paused', 'warning'],
  done: ['Done', 'good'],
  failed: ['Failed', 'bad'],
  skipped: ['Skipped', ''],
  deleted: ['Deleted', ''],
};

export function StatusBadge({ status }: Pick<Run, 'status'>): VNode {
  const [text, tone] = LOOKS[status];
  return <span class={`badge status ${tone}`}>{text}</span>;
}
