import { isMap, isScalar, isSeq, type Scalar, type YAMLMap } from "yaml";
import { choicesOf, expectation, formOf, keysBelow, settingsShape, type Shape } from "./shape.ts";
import { didYouMean, nearest, oneOf, quote } from "./spelling.ts";
import { isEmpty, MAX_SETTINGS_VALUES, type Problem, type Syntax } from "./syntax.ts";

const MAX_MERGE_DEPTH = 10;

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/** Where a value was written, what was written, and what belongs there. */
export interface Place {
  line: number;
  shape: Shape;
  /** Absent for a list or keys. */
  written?: string;
}

export const pathName = (path: PropertyKey[]): string =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`))
    .join("")
    .slice(1);

/** Reads nodes as the schema means them: `command: true` is text, and `draft: no` is false. Empty keys are left out. */
export function readValues(syntax: Syntax) {
  const places = new Map<string, Place>();
  const problems: Problem[] = [];
  const report = (node: unknown, text: string) => problems.push({ line: syntax.lineOf(node), text });
  let room = MAX_SETTINGS_VALUES;

  function read(source: unknown, shape: Shape, path: PropertyKey[], line: number): unknown {
    if (--room < 0) return undefined;
    const node = syntax.resolve(source);
    const written = isScalar(node) ? writtenText(node) : undefined;
    places.set(pathName(path), { line, shape, written });
    if (isMap(node)) {
      const form = formOf(shape, "object");
      return form ? readKeys(node, form, path, 0) : {};
    }
    if (!isSeq(node)) return meaning(written ?? "", shape);
    const { items } = shape;
    if (!items) return [];
    const filled = node.items.filter((item) => !isEmpty(item));
    return filled.map((item, index) => read(item, items, [...path, index], syntax.lineOf(item)));
  }

  function readKeys(map: YAMLMap, shape: Shape, path: PropertyKey[], depth: number): Record<string, unknown> {
    const known = new Map(Object.entries(shape.properties ?? {}));
    const lines = new Map<string, number>();
    const values = readMerged(map, shape, path, depth);
    for (const pair of map.items) {
      if (--room < 0) break;
      const key = keyText(syntax.resolve(pair.key));
      const line = syntax.lineOf(pair.key);
      const child = known.get(key);
      if (lines.has(key)) {
        report(pair.key, `${quote(key)} is already set on line ${lines.get(key)}. Keep one of the two`);
      } else if (child && !isEmpty(syntax.resolve(pair.value))) {
        values[key] = read(pair.value, child, [...path, key], line);
      } else if (!child && key !== "<<") {
        report(pair.key, unknownKey(key, path, [...known.keys()]));
      }
      lines.set(key, line);
    }
    return values;
  }

  /** What `<<: *anchor` brings in. The first of several wins. */
  function readMerged(map: YAMLMap, shape: Shape, path: PropertyKey[], depth: number): Record<string, unknown> {
    const pair = map.items.find(({ key }) => keyText(key) === "<<");
    const values = {};
    if (!pair) return values;
    for (const source of isSeq(pair.value) ? pair.value.items.toReversed() : [pair.value]) {
      if (--room < 0) break;
      const node = syntax.resolve(source);
      if (isMap(node) && depth < MAX_MERGE_DEPTH) Object.assign(values, readKeys(node, shape, path, depth + 1));
      else report(pair.key, `\`<<\` must bring in ${expectation(shape)}`);
    }
    return values;
  }

  const values = read(syntax.root, settingsShape(), [], syntax.lineOf(syntax.root));
  return { values, places, problems, overflowed: room < 0 };
}

const writtenText = ({ value, source }: Scalar): string => (typeof value === "string" ? value : (source ?? ""));
const keyText = (node: unknown): string => (isScalar(node) ? writtenText(node) : "…");

function meaning(written: string, shape: Shape): unknown {
  const word = written.trim().toLowerCase();
  if (choicesOf(shape).includes(word)) return word;
  if (formOf(shape, "boolean")) return BOOLEANS.get(word) ?? written;
  if (formOf(shape, "integer", "number") && /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(word)) return Number(word);
  return written;
}

function unknownKey(key: string, path: PropertyKey[], known: string[]): string {
  const start = `unknown key ${quote(key)}${path.length > 0 ? ` in \`${pathName(path)}\`` : ""}.`;
  const elsewhere = keysBelow(settingsShape()).filter((other) => other.path === key || other.path.endsWith(`.${key}`));
  const guess = nearest(key, known);
  if (elsewhere.length === 1 || (elsewhere.length > 0 && !guess)) {
    const parents = elsewhere.map((other) => other.path.slice(0, -key.length - 1).replace("[]", ""));
    const places = parents.slice(0, 3).map((parent) => (parent ? `under \`${parent}:\`` : "at the top level"));
    return `${start}${didYouMean(guess)} ${quote(key)} belongs ${oneOf(places)}`;
  }
  return start + (guess ? didYouMean(guess) : ` Use ${oneOf(known)}`);
}
