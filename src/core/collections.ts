/** Computes the value for each key only once. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** The values under each key that `keysOf` gives them, in their order. */
export function indexBy<Value>(values: Value[], keysOf: (value: Value) => Iterable<string>): (key: string) => Value[] {
  const under = memoize<string, Value[]>(() => []);
  for (const value of values) for (const key of keysOf(value)) under(key).push(value);
  return under;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Value>(values: Value[], keyOf: (value: Value) => string): Map<string, [Value, ...Value[]]> {
  const groups = new Map<string, [Value, ...Value[]]>();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return groups;
}
