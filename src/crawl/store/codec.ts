type Path = (string | number)[];

/** Marks text that lists where its dates are. JSON never starts with this character. */
const DATED = '@';

function findDates(value: object, path: Path, found: Path[]): void {
  if (value instanceof Date) {
    found.push([...path]);
    return;
  }
  for (const key of Object.keys(value)) {
    const child: unknown = Reflect.get(value, key);
    if (typeof child !== 'object' || child === null) continue;
    path.push(key);
    findDates(child, path, found);
    path.pop();
  }
}

/** JSON on one line, from which `decode` gets dates back as dates. */
export function encode(value: unknown): string {
  // This goes first, as it is what refuses a cycle.
  const json = JSON.stringify(value);
  if (!json.includes('Z"')) return json;
  const dates: Path[] = [];
  findDates([value], [], dates);
  return dates.length === 0 ? json : `${DATED}[${json},${JSON.stringify(dates)}]`;
}

/** A copy of a user's value as it would be after saving. Throws a `TypeError` for what would not survive that. */
export function storable<T>(value: T): T {
  JSON.stringify(value, (key, part) => {
    if (!(part instanceof Set || part instanceof Map || part instanceof Promise)) return part;
    throw new TypeError(`${key ? `"${key}"` : 'the value'} is a ${part.constructor.name}, which JSON cannot hold`);
  });
  return value === undefined ? value : decode(encode(value));
}

/** Reads what `encode` wrote. */
export function decode<T>(text: string): T {
  if (text[0] !== DATED) return JSON.parse(text);
  const holder: [T, Path[]] = JSON.parse(text.slice(1));
  for (const path of holder[1]) {
    const parent = path
      .slice(0, -1)
      .reduce<object | undefined>((at, key) => at && Reflect.get(Object(at), key), holder);
    const key = path[path.length - 1];
    const iso: unknown = parent && Reflect.get(Object(parent), key);
    if (parent && typeof iso === 'string') Reflect.set(Object(parent), key, new Date(iso));
  }
  return holder[0];
}
