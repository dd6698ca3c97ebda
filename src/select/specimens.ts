const specimens = new Map<object, unknown>();

/**
 * Keeps one empty instance of a class alive. When a collection finds none, as it does between two requests, V8 forgets
 * the shapes of the parser's objects and throws its optimized code away with them.
 */
export function keepSpecimen(kind: object, make: () => unknown): void {
  if (specimens.has(kind)) return;
  // Making the specimen comes through here too.
  specimens.set(kind, null);
  specimens.set(kind, make());
}
