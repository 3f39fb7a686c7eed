import { incomplete, resolveStructure, type Scope } from "./expressions.ts";

type Combination = Record<string, unknown>;

/** GitHub's own limit. */
const MAX_COMBINATIONS = 256;
const MAX_AXES = 50;
/** A preview, an old or other runtime, or a special build: what is least like a developer's machine. */
const UNUSUAL =
  /nightly|beta|alpha|canary|preview|snapshot|\b(?:head|dev|next|tip|rc\d*|ea|master|main)\b|\d(?:t|rc\d*)$|pypy|jruby|truffle|graal|lowest|oldest|minimal|msrv|experimental|musl|wasm|arm|aarch|i686|(?:[atml]|ub)san|sanitiz|valgrind|memcheck|miri|bench|stress|fuzz|cross|=-|\btarget=/i;

const isObject = (value: unknown): value is Combination => typeof value === "object" && value !== null;

/** The combinations that a `strategy.matrix` runs, the most ordinary and newest first. */
export function combinationsOf(matrix: unknown, scope: Scope): Combination[] {
  const resolved = resolveStructure(matrix ?? {}, scope);
  if (!isObject(resolved)) return [incomplete({})];
  const lists = Object.entries(resolved).map(([key, list]) => [key, [resolveStructure(list, scope)].flat()] as const);
  const { include = [], exclude = [], ...axes } = Object.fromEntries(lists);
  if (Object.keys(axes).length > MAX_AXES) return [incomplete({})];
  let product: Combination[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [key, values] of Object.entries(axes))
    product = product
      .slice(0, Math.ceil(MAX_COMBINATIONS / values.length))
      .flatMap((one) => values.map((value) => ({ ...one, [key]: value })))
      .slice(0, MAX_COMBINATIONS);
  product = product.filter((one) => !exclude.some((excluded) => matches(one, excluded)));

  const added: Combination[] = [];
  for (const extra of include.filter(isObject).slice(0, MAX_COMBINATIONS)) {
    const onAxes = Object.fromEntries(Object.entries(extra).filter(([key]) => key in axes));
    const extended = product.filter((one) => matches(one, onAxes));
    for (const one of extended) Object.assign(one, extra);
    if (extended.length === 0) added.push(extra);
  }
  const all = [...product, ...added];
  if (all.length === 0) return [include.length > 0 ? incomplete({}) : {}];
  const kinds = [...new Set(all.flatMap((one) => leavesOf(one).map(([, value]) => kindOf(value))))];
  return all.sort((a, b) => oddities(a) - oddities(b) || newerFirst(a, b, kinds));
}

const matches = (value: unknown, pattern: unknown): boolean =>
  isObject(value) && isObject(pattern)
    ? Object.entries(pattern).every(([key, part]) => matches(value[key], part))
    : String(value) === String(pattern);

const leavesOf = (value: unknown, path = ""): [path: string, value: string][] =>
  isObject(value)
    ? Object.entries(value).flatMap(([key, one]) => leavesOf(one, `${path}.${key}`))
    : [[path, String(value)]];

const oddities = (combination: Combination): number =>
  leavesOf(combination).filter(
    ([path, value]) => !/^(?:false|off|no|none|null|)$/i.test(value) && UNUSUAL.test(`${path}=${value}`),
  ).length;

/** What a value is a version of, such as `Node.js ` or, for a bare number, nothing. Any other value is its own kind. */
const kindOf = (value: string): string => /^(\D*)\d/.exec(value)?.[1] ?? value;

/** The first value that differs decides. Between `kinds` of value, the workflow's own order stands. */
function newerFirst(a: Combination, b: Combination, kinds: string[]): number {
  const others = new Map(leavesOf(b));
  const [path = "", ours = ""] = leavesOf(a).find(([path, value]) => (others.get(path) ?? value) !== value) ?? [];
  const theirs = others.get(path) ?? "";
  const order = kinds.indexOf(kindOf(ours)) - kinds.indexOf(kindOf(theirs));
  return order || theirs.localeCompare(ours, "en", { numeric: true });
}
