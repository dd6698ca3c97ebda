// Most schemas have no JSONPath, and an import would cost every start several milliseconds.
export const jsonPathLibrary = (): typeof import('json-p3') =>
  process.getBuiltinModule('node:module').createRequire(import.meta.url)('json-p3');
