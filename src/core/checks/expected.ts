/** A recently merged pull request: the checks that ran before it merged, and the paths that it changed. */
export interface MergedPull {
  checks: string[];
  /** Left empty when all of them ran the same checks, since paths then explain nothing. */
  paths: string[];
}

const DOCUMENTATION = /\.(?:mdx?|markdown|rst|adoc)$|(?:^|\/)(?:docs?\/|(?:readme|licen[cs]e|changelog)[^/]*$)/i;

/**
 * The checks to wait for, judging by recently merged pull requests. A check that ran on only some of them may be
 * filtered by path. It is expected unless every changed path is more like those that it did not run for.
 */
export function expectedChecks(recent: MergedPull[], changedPaths: () => string[]): string[] {
  return [...new Set(recent.flatMap(({ checks }) => checks))].filter((name) => {
    const ranOn = recent.filter(({ checks }) => checks.includes(name));
    if (ranOn.length === recent.length) return true;
    const ignored = recent.flatMap((pull) => (ranOn.includes(pull) ? [] : pull.paths.map(kindOf)));
    const triggers = ranOn.flatMap(({ paths }) => {
      const kinds = paths.map(kindOf);
      const distinct = kinds.filter((kind) => likeness(kind, ignored) < kind.length);
      return distinct.length ? distinct : kinds;
    });
    return changedPaths()
      .map(kindOf)
      .some((kind) => likeness(kind, triggers) >= likeness(kind, ignored));
  });
}

/** What path filters tell apart, broadest first: documentation or not, two levels of folders, the extension. */
function kindOf(path: string): string[] {
  const [first = "", second = ""] = path.split("/").slice(0, -1);
  return [String(DOCUMENTATION.test(path)), first, second, /\.[^./]+$/.exec(path)?.[0] ?? ""];
}

/** How many leading traits it shares with the closest of the others. */
function likeness(kind: string[], others: string[][]): number {
  const shared = (other: string[]) => [...kind, "end"].findIndex((trait, at) => trait !== other[at]);
  return Math.max(0, ...others.map(shared));
}
