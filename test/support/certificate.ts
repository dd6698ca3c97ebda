import { execFileSync } from 'node:child_process';

/** A new self-signed certificate for loopback and a.test, as `{ key, cert }`. It needs openssl. */
export function makeCertificate() {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=trawlet-test';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1,DNS:a.test', '-addext', 'basicConstraints=critical,CA:false'];
  const pem = execFileSync('openssl', [...request.split(' '), ...names, '-keyout', '-'], { stdio: 'pipe' }).toString();
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key, cert };
}
