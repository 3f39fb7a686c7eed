import { caseless } from "./paths.ts";

/** Braces in one glob give at most this many alternatives. */
const MAX_ALTERNATIVES = 256;

/**
 * Matches paths in any letter case, with `*`, `?`, `**`, `[a-z]` and `{a,b}`. A glob that names a folder covers all that
 * is in it. Globs are not turned into regular expressions, where a few stars can take minutes on a hostile path.
 */
export function matcherOf(globs: string[]): (path: string) => boolean {
  const patterns = globs
    .map((glob) => caseless(glob.trim()).replace(/^\.?\/|\/$/g, ""))
    .filter(Boolean)
    .flatMap(alternativesOf)
    .map((glob) => `${glob}/**`.split("/").map((name) => (name === "**" ? ANY : nameMatcherOf(name))));
  return (path) => {
    const names = caseless(path).split("/");
    return patterns.some((pattern) => matches(pattern, names));
  };
}

/** As in `.gitignore`, a pattern without a slash applies in every folder. */
export const anywhere = (glob: string): string => (glob.slice(0, -1).includes("/") ? glob : `**/${glob}`);

/** Stands for any number of items. */
const ANY = Symbol("any");
type Part = typeof ANY | ((item: string) => boolean);

function matches(pattern: Part[], items: string[]): boolean {
  let [at, item, star, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    const part = pattern[at];
    if (part === ANY) [star, resume] = [at++, item];
    else if (part?.(items[item] ?? "")) [at, item] = [at + 1, item + 1];
    else if (star < 0) return false;
    else [at, item] = [star + 1, ++resume];
  }
  return pattern.slice(at).every((part) => part === ANY);
}

function nameMatcherOf(glob: string): (name: string) => boolean {
  if (!/[*?[\\]/.test(glob)) return (name) => name === glob;
  const pattern = (glob.match(/\[\[:space:\]\]|\[[^\]]{1,99}\]|\\?./gsu) ?? []).map(partOf);
  // Web frameworks name files such as `[id].tsx`.
  return (name) => name === glob || matches(pattern, [...name]);
}

function partOf(token: string): Part {
  if (token === "*") return ANY;
  if (token === "?") return () => true;
  if (token === "[[:space:]]") return (character) => character === " ";
  const [, negated, set] = /^\[([!^]?)(.+)\]$/s.exec(token) ?? [];
  if (set === undefined) return (character) => character === token.replace(/^\\/, "");
  const ranges = [...set.matchAll(/(.)(?:-(.))?/gsu)];
  return (character) => ranges.some(([, from = "", to = from]) => from <= character && character <= to) === !negated;
}

function alternativesOf(glob: string): string[] {
  const done: string[] = [];
  const open = [glob];
  for (let next = open.pop(); next !== undefined && done.length < MAX_ALTERNATIVES; next = open.pop()) {
    const braces = /\{([^{}]*)\}/.exec(next);
    if (!braces) done.push(next);
    const [before, after] = braces ? [next.slice(0, braces.index), next.slice(braces.index + braces[0].length)] : [];
    open.push(...(braces?.[1]?.split(",").map((choice) => `${before}${choice}${after}`) ?? []));
  }
  return done;
}
