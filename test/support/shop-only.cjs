// Loaded before an example. It ends the program before any connection or name look-up that is not for the example shop.
const dns = require('node:dns');
const { Socket } = require('node:net');

const shop = new URL(process.env.SHOP_URL);

function guard(owner, method, allowed, targetOf) {
  const original = owner[method];
  owner[method] = function (...args) {
    if (targetOf(...args) === allowed) return original.apply(this, args);
    console.error(`The example tried to reach ${targetOf(...args)}. Use example.com, for which the shop stands in.`);
    process.exit(1);
  };
}

guard(dns, 'lookup', shop.hostname, (name) => name);
guard(dns.promises, 'lookup', shop.hostname, (name) => name);
guard(Socket.prototype, 'connect', shop.host, (...args) => {
  const [{ host, port }] = args.flat();
  return `${host}:${port}`;
});
require('node:module').syncBuiltinESMExports();
