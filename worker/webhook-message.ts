import { Client, createExporter, EXPORT_MEDIA_TYPES, statusError } from 'trawlet';
import { clientOptions } from './client.js';
import type { Env } from './env.js';
import type { RowWindow } from './objects/results.js';
import type { Crawl, Webhook } from './shapes.js';

const TIMEOUT_MS = 15_000;

export interface Message {
  /** The same on every attempt, so that a receiver can drop a message that it has had. */
  id: string;
  contentType: string;
  body: string;
  /** What a CSV body has no place for. The signature does not cover these. */
  headers: Record<string, string>;
  rows: number;
}

function envelope(type: string, data: unknown): Pick<Message, 'contentType' | 'body'> {
  return { contentType: 'application/json', body: JSON.stringify({ type, timestamp: new Date(), data }) };
}

/** A message for each table of a window and, after the last window of a finished crawl, one that says so. */
export function messagesOf(window: RowWindow, crawl: Crawl, format: Webhook['format'], isEnd: boolean): Message[] {
  const { id: crawlId, jobId = '' } = crawl;
  const headersOf = (type: string): Message['headers'] => ({
    'trawlet-type': type,
    'trawlet-crawl': crawlId,
    'trawlet-job': jobId,
  });
  const messages = window.tables.map(({ name, columns, rows }, index): Message => {
    const csv = createExporter({ format: 'csv', columns, bom: false });
    const content =
      format === 'csv'
        ? { contentType: EXPORT_MEDIA_TYPES.csv, body: csv.write(rows) }
        : envelope('crawl.records', { crawlId, jobId, table: name, records: rows });
    const headers = { ...headersOf('crawl.records'), 'trawlet-table': encodeURIComponent(name) };
    return { id: `msg_${crawlId}_${window.through}_${index}`, ...content, headers, rows: rows.length };
  });
  if (!isEnd) return messages;
  const type = 'crawl.finished';
  return [...messages, { id: `msg_${crawlId}_end`, ...envelope(type, crawl), headers: headersOf(type), rows: 0 }];
}

/** Why a message was not accepted, and how long the target asked to be left alone. */
export interface SendFailure {
  reason: string;
  retryAfter?: number;
}

/** Posts a message, signed as Standard Webhooks has it. A redirect is a failure, so the target is never changed. */
export async function sendMessage(message: Message, webhook: Webhook, env: Env): Promise<SendFailure | undefined> {
  const { Webhook: Signer } = await import('standardwebhooks');
  const now = new Date();
  const headers = {
    ...message.headers,
    'content-type': message.contentType,
    'webhook-id': message.id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Signer(webhook.secret).sign(message.id, now, message.body),
  };
  try {
    const client = new Client({ ...clientOptions(env), timeout: TIMEOUT_MS });
    const reply = await client.send({ url: webhook.url, method: 'POST', headers, body: message.body });
    reply.cancel();
    if (reply.status >= 200 && reply.status < 300) return undefined;
    return { reason: `The target answered ${reply.status}.`, retryAfter: statusError(reply).retryAfter };
  } catch (error) {
    return { reason: (error as Error).message };
  }
}
