export const IN_WORKERD: boolean = globalThis.navigator?.userAgent === 'Cloudflare-Workers';
