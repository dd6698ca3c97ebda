import type { output, ZodType } from 'zod';
import { ApiError } from './api-error.js';
import { MAX_REQUEST_BYTES } from './limits.js';

export function validate<Schema extends ZodType>(schema: Schema, value: unknown): output<Schema> {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'Required' : undefined) });
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message).replace(/\.?$/, '.'));
  throw new ApiError('invalid_request', problems.join(' '));
}

export const queryOf = (request: Request): Record<string, string> =>
  Object.fromEntries(new URL(request.url).searchParams);

/** The whole body, which is refused as soon as it is known to be over `maxBytes`. */
export async function readText(request: Request, maxBytes = MAX_REQUEST_BYTES): Promise<string> {
  const tooLarge = (): ApiError =>
    new ApiError('request_too_large', `The request's body is larger than ${maxBytes / 1024 / 1024} MB.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(await new Blob(chunks).bytes());
}

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ApiError('invalid_request', `${what} is not JSON: ${(error as Error).message}`);
  }
}

/** The body as JSON, whatever its content type, since `curl -d` labels everything as a form. */
export async function readData(request: Request, maxBytes?: number): Promise<unknown> {
  return parseJson(await readText(request, maxBytes), "The request's body");
}
