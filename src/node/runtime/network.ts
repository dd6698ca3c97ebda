import { InvalidOption } from '../../errors.js';
import type { ClientOptions } from '../../http/options.js';
import type { Network, NetworkOptions, Resolver } from '../../http/transport.js';

export const systemResolver: Resolver = async (hostname) => {
  const { lookup } = await import('node:dns/promises');
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
};

export function checkNetworkOptions({ ca }: ClientOptions): void {
  if (ca !== undefined && !String(ca).includes('-----BEGIN CERTIFICATE-----')) {
    throw new InvalidOption('"ca" must hold the text of one or more PEM certificates.');
  }
}

export async function openNetwork({ verifyTls, ca, resolve }: NetworkOptions): Promise<Network> {
  const { SocketNetwork } = await import('../network/socket-network.js');
  return new SocketNetwork({ verifyTls, ca, resolve: resolve ?? systemResolver });
}
