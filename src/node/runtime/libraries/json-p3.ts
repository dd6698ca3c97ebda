export const loadJsonP3 = (): typeof import('json-p3') => require('json-p3');
