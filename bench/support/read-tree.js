/** Adds up the lengths of all text and attribute values. `valuesOf` gives a node's text or its attributes. */
export function readEverything(root, childrenOf, valuesOf) {
  let characters = 0;
  const pending = [root];
  while (pending.length > 0) {
    const node = pending.pop();
    const values = valuesOf(node);
    if (typeof values === 'string') characters += values.length;
    else for (const name in values) characters += values[name].length;
    for (const child of childrenOf(node) ?? []) pending.push(child);
  }
  return characters;
}

export const readTrawlet = (root) =>
  readEverything(
    root,
    (node) => node.children,
    (node) => (node.tag === null ? node.text : node.attributes),
  );

export const readHtmlparser2 = (root) =>
  readEverything(
    root,
    (node) => node.children,
    (node) => (node.type === 'text' ? node.data : node.attribs),
  );
