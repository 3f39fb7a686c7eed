import { anywhere, matcherOf } from "./globs.ts";

/** Whether a `.gitattributes` at the root sends a path to Git LFS. The last line that speaks of a filter wins. */
export function lfsMatcherOf(attributes: string): (path: string) => boolean {
  const rows = attributes.split(/\r\n?|\n/).flatMap((line) => {
    const [, quoted, bare, rest = ""] = /^(?:"([^"]+)"|([^\s#]\S*))\s(.*)/.exec(line.trim()) ?? [];
    const filter = rest.split(/\s+/).findLast((word) => /^[-!]?filter(?:=|$)/.test(word));
    if (filter === undefined) return [];
    return [{ lfs: filter === "filter=lfs", matches: matcherOf([anywhere(quoted ?? bare ?? "")]) }];
  });
  return (path) => rows.findLast((row) => row.matches(path))?.lfs ?? false;
}
