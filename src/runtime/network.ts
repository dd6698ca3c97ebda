import { InvalidOption } from '../errors.js';
import { fetchTransport } from '../http/fetch-transport.js';
import type { ClientOptions } from '../http/options.js';
import type { Network, NetworkOptions, Resolver } from '../http/transport.js';

export const systemResolver: Resolver | undefined = undefined;

export function checkNetworkOptions({ proxies, verifyTls, ca }: ClientOptions): void {
  const option = proxies?.length ? 'proxies' : verifyTls === false ? 'verifyTls' : ca !== undefined && 'ca';
  if (option) throw new InvalidOption(`"${option}" is not available here: this runtime's fetch has no such setting.`);
}

export async function openNetwork({ resolve }: NetworkOptions): Promise<Network> {
  const direct = fetchTransport((url, init) => fetch(url, init), resolve);
  return { direct, through: () => direct, close() {} };
}
