/** Validators are built on first use, so that an isolate pays only for the routes that it serves. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= build();
    return value;
  };
}
