// This code is sent to the browser as text, like the watcher's. It runs in a world of its own, which has the page's
// elements but none of its scripts' changes to globals and prototypes.

/** A child: text, an element by its id, or a comment (8) or doctype (10). */
export type ChildData = string | number | [nodeType: number, data: string];

/** One element and its direct children. The document has the id 0, and a template's children are its contents. */
type ElementData = [id: number, tag: string, namespace: number, attributes: string[], children: ChildData[]];

/** A page's tree, or what has changed in it. It is flat, so no depth can overflow a stack. */
export interface TreeData {
  url: string;
  encoding: string;
  quirks: boolean;
  elements: ElementData[];
}

/** Reads a page's tree. */
export interface Reader {
  /** `TreeData` as JSON, or null if that would be longer than `limit`. */
  read(whole: boolean, limit: number): string | null;
  elementOf(id: number): Element | undefined;
}

export function createReader(namespaces: string[]): Reader {
  const ids = new Map<Node, number>([[document, 0]]);
  const nodes: Node[] = [document];
  /** Nodes to send again, and whether with all that they hold. */
  const changed = new Map<Node, boolean>();
  /** Typing and choosing are no mutations, so each control's state is kept to compare with. */
  const states = new Map<Element, string>();
  const observer = new MutationObserver((records) => reader.note(records));

  const reader = {
    /** A form's controls hide its properties of the same name: `<input name=attributes>`. */
    get<Target extends Node, Key extends keyof Target>(node: Target, key: Key): Target[Key] {
      return node instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, key, node) : node[key];
    },

    note(records: MutationRecord[]): void {
      for (const { target, addedNodes } of records) {
        const holder = target instanceof CharacterData ? target.parentNode : target;
        const owner = holder instanceof ShadowRoot ? holder.host : holder;
        if (owner) changed.set(owner, changed.get(owner) || Boolean(owner instanceof Element && owner.shadowRoot));
        for (const added of addedNodes) if (added instanceof Element) changed.set(added, true);
      }
    },

    watch(root: Node): void {
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    },

    /** The attribute that stands for a control's state, with its value or null. */
    stateOf(element: Node): [name: string, value: string | null] | undefined {
      if (element instanceof HTMLOptionElement) return ['selected', element.selected ? '' : null];
      if (element instanceof HTMLTextAreaElement) return ['', element.value];
      if (!(element instanceof HTMLInputElement) || element.type === 'file') return undefined;
      if (element.type === 'checkbox' || element.type === 'radio') return ['checked', element.checked ? '' : null];
      return ['value', element.value === element.defaultValue ? element.getAttribute('value') : element.value];
    },

    attributesOf(element: Element): string[] {
      const state = reader.stateOf(element);
      const list: string[] = [];
      for (const { name, value } of reader.get(element, 'attributes')) {
        if (name !== state?.[0]) list.push(name, value);
        else if (state[1] !== null) list.push(name, name === 'value' ? state[1] : value);
      }
      if (!state) return list;
      states.set(element, JSON.stringify(state));
      if (state[0] && state[1] !== null && !element.hasAttribute(state[0])) list.push(state[0], state[1]);
      return list;
    },

    /** The children as they are shown: those of an open shadow root, with what its slots take in. */
    childrenOf(node: Node): Iterable<Node> {
      if (node instanceof HTMLTemplateElement) return node.content.childNodes;
      if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return node.assignedNodes();
      if (!(node instanceof Element)) return node.childNodes;
      if (node.localName === 'noscript') return [];
      const shadow = reader.get(node, 'shadowRoot');
      if (shadow) reader.watch(shadow);
      return reader.get(shadow ?? node, 'childNodes');
    },

    describe(node: Node, isDeep: boolean, queue: Map<Node, boolean>): ElementData {
      const children: ChildData[] = [];
      for (const child of reader.childrenOf(node)) {
        if (child instanceof Element) {
          const isNew = !ids.has(child);
          if (isNew) ids.set(child, nodes.push(child) - 1);
          children.push(ids.get(child) as number);
          if (!(isNew || isDeep) || queue.get(child)) continue;
          // This moves it to the end of the queue, even if it has had a turn without its descendants.
          queue.delete(child);
          queue.set(child, true);
        } else if (child instanceof Text) {
          children.push(typeof children.at(-1) === 'string' ? children.pop() + child.data : child.data);
        } else {
          children.push(child instanceof DocumentType ? [10, child.name] : [8, child.nodeValue ?? '']);
        }
      }
      if (!(node instanceof Element)) return [0, '', 0, [], children];
      const namespace = Math.max(namespaces.indexOf(reader.get(node, 'namespaceURI') ?? ''), 0);
      const content = node instanceof HTMLTextAreaElement ? [node.value].filter(Boolean) : children;
      return [ids.get(node) as number, reader.get(node, 'localName'), namespace, reader.attributesOf(node), content];
    },

    read(whole: boolean, limit: number): string | null {
      reader.note(observer.takeRecords());
      const queue = new Map<Node, boolean>(whole ? [[document, true]] : [...changed].filter(([node]) => ids.has(node)));
      changed.clear();
      for (const [control, state] of whole ? [] : states) {
        if (!queue.has(control) && JSON.stringify(reader.stateOf(control)) !== state) queue.set(control, false);
      }
      const elements: ElementData[] = [];
      for (const [node, isDeep] of queue) elements.push(reader.describe(node, isDeep, queue));
      const quirks = document.compatMode === 'BackCompat';
      const encoding = document.characterSet.toLowerCase();
      const json = JSON.stringify({ url: location.href, encoding, quirks, elements } satisfies TreeData);
      return json.length > limit ? null : json;
    },

    elementOf(id: number): Element | undefined {
      const node = nodes[id];
      return node instanceof Element && reader.get(node, 'isConnected') ? node : undefined;
    },
  };
  reader.watch(document);
  return reader;
}
