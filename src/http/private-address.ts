import ipaddr from 'ipaddr.js';

/** Whether an IP address is anything but an ordinary one on the public Internet. */
export function isPrivateAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return true;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() !== 'unicast';
  const bytes = address.toByteArray();
  // On an IPv6-only network every IPv4 site has a NAT64 address, which ends in its own.
  if (address.range() === 'rfc6052' && bytes[5] === 0) return isPrivateAddress(bytes.slice(12).join('.'));
  const isGlobal = bytes[0] >> 5 === 1; // 2000::/3
  return !isGlobal || address.range() !== 'unicast';
}
