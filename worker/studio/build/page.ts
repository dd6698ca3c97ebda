import { batch, computed, signal } from '@preact/signals';
import {
  type Issue,
  type Node,
  Page,
  type PatternCompiler,
  SchemaPicker,
  type Suggestion,
  suggestSchema,
  type TreeData,
  treeFromData,
} from 'trawlet';
import { loadPatternCompiler } from '../../patterns.js';
import { messageOf, requestJson } from '../service/api.js';
import { changeDraft, draft, EMPTY_SCHEMA, fromSchema, newDraft, openField, step, undoable } from './draft.js';
import { loadSitemap } from './sitemap.js';

/** A page in the engine's own tree, with what is worked out once for it. */
export interface LoadedPage {
  /** Counts the loads. */
  serial: number;
  root: Node;
  /** After redirects. */
  url: string;
  baseUrl: string;
  quirks: boolean;
  rendered: boolean;
  now: Date;
  links: string[];
  issues: Issue[];
  suggestions: Suggestion[];
  picker: SchemaPicker;
  /** The service's, so that a pattern means the same here as in a run. */
  compilePattern: PatternCompiler;
}

type PageState =
  { status: 'empty' | 'loading' } | { status: 'failed'; message: string } | { status: 'loaded'; page: LoadedPage };

export const pageState = signal<PageState>({ status: 'empty' });
export const loadedPage = computed(() => (pageState.value.status === 'loaded' ? pageState.value.page : undefined));

let loading = new AbortController();
let loads = 0;

async function fetchPage(signal: AbortSignal): Promise<LoadedPage> {
  const { url: given, render, encoding } = draft.value;
  const json = { url: given, ...(render && { render }), ...(encoding && { defaultEncoding: encoding }) };
  const [{ tree, fetchedAt, issues }, compilePattern] = await Promise.all([
    requestJson<{ tree: TreeData; fetchedAt: string; issues: Issue[] }>('preview', { method: 'POST', json, signal }),
    loadPatternCompiler(),
  ]);
  const { url = given, quirks } = tree;
  const root = treeFromData(tree);
  const now = new Date(fetchedAt);
  const page = new Page(
    { url, status: 200, headers: new Headers(), content: new Uint8Array(), redirects: [] },
    { node: root },
  );
  return {
    ...{
      serial: ++loads,
      root,
      url,
      baseUrl: page.baseUrl,
      links: page.links(),
      quirks,
      rendered: render,
      now,
      issues,
    },
    suggestions: suggestSchema(root, { now }),
    picker: new SchemaPicker(root, { now }),
    compilePattern,
  };
}

function offerDefaults({ root, url, suggestions }: LoadedPage): void {
  const best = suggestions.at(0);
  const title = root.find('title')?.getText().replace(/\s+/g, ' ').trim();
  changeDraft({
    name: title?.slice(0, 80) || new URL(url).host,
    schema: best ? fromSchema(best.schema) : EMPTY_SCHEMA,
    pages: { ...newDraft().pages, ...(best?.next && { mode: 'next', next: best.next }) },
  });
}

/** Loads the draft's page. */
export async function loadPage(): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  pageState.value = { status: 'loading' };
  try {
    const page = await fetchPage(signal);
    signal.throwIfAborted();
    batch(() => {
      if (!draft.value.isOwn) offerDefaults(page);
      pageState.value = { status: 'loaded', page };
    });
    void loadSitemap(page.url);
  } catch (error) {
    if (!signal.aborted) pageState.value = { status: 'failed', message: messageOf(error) };
  }
}

/** An address as people type it. With no scheme it is https, or http for this machine. */
export function toUrl(address: string): URL | undefined {
  const typed = address.trim();
  const scheme = /^(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/i.test(typed) ? 'http' : 'https';
  try {
    const url = new URL(/^[a-z][\w+.-]*:\/\//i.test(typed) ? typed : `${scheme}://${typed}`);
    return /^https?:$/.test(url.protocol) && !url.host.includes('%') ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Puts the draft aside, for another one. */
export function startDraft(next = newDraft()): void {
  loading.abort();
  batch(() => {
    draft.value = next;
    undoable.value = [];
    openField.value = undefined;
    step.value = 'fields';
    pageState.value = { status: 'empty' };
  });
  if (next.url) void loadPage();
}

/** Another page of the same site keeps the draft, so that its fields can be tried there. Another site starts anew. */
export function openAddress({ href, host }: URL): void {
  const { url: before, render, saved } = draft.value;
  if (host !== toUrl(before)?.host) startDraft({ ...newDraft(), url: href, render });
  else {
    // It may well be meant as another job, and a saved one must not be lost unasked.
    changeDraft({ url: href, saved: saved && href !== before ? { ...saved, isReplaced: false } : saved });
    void loadPage();
  }
}
