import { anywhere, matcherOf } from "./globs.ts";

/** Whether a `.gitattributes` at the root sends a path to Git LFS. */
export const lfsMatcherOf = (attributes: string) =>
  attributeMatcherOf(attributes, /^[-!]?filter(?:=|$)/, /^filter=lfs$/);

/** Whether it gives a path this value of an attribute. The last line that speaks of the attribute wins. */
export function attributeMatcherOf(attributes: string, attribute: RegExp, value: RegExp): (path: string) => boolean {
  const rows = attributes.split(/\r\n?|\n/).flatMap((line) => {
    const [, quoted, bare, rest = ""] = /^(?:"([^"]+)"|([^\s#]\S*))\s(.*)/.exec(line.trim()) ?? [];
    const word = rest.split(/\s+/).findLast((one) => attribute.test(one));
    if (word === undefined) return [];
    return [{ isSet: value.test(word), matches: matcherOf([anywhere(quoted ?? bare ?? "")]) }];
  });
  return (path) => rows.findLast((row) => row.matches(path))?.isSet ?? false;
}
