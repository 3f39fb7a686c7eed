import { anyOf } from "../../text/patterns.ts";

const KNOWN = anyOf(
  [
    // A value that is named as a token
    /((?:token|cookie|session|nonce|csrf|secret|signature|bearer|(?:request|trace|correlation)[ _-]?id)["']?[=: ]{1,3}["']?)(?=[a-z]{0,40}\d)[\w%+/~-]{6,}/,
    // The end of a Kubernetes pod's name
    /(-)(?:~|[^\Waeiouy]{8,10})-[^\Waeiouy]{5}\b/,
  ],
  "gi",
);
const RUN = /[\w%+/~-]{8,}/g;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Starts as an English word does, and never piles up consonants. */
const SPOKEN =
  /^(?:to|i[nsf]|o[nfr]|a[st]|by|no|id)$|^(?=...)(?:[^q]|[cpstw]hr?|[bcdfgptw][lr]|s[cklmnptw][hlr]?|js)??[aeiouy](?!.*(?:[^aeiouy]{5}|[jq][^aeiou]))|^qu/i;

/** Takes out cookies, keys and generated ids. The words around one, as in `/orders/…/items`, stay. */
export function withoutRandomTokens(line: string): string {
  return line.replace(KNOWN, "$1$2~").replace(RUN, (run) => {
    const parts = run.split(/(?<=[/_-])/);
    const isOther = (part: string) => !/^(?:[a-z]{3,}|v\d)[/_-]?$/.test(part);
    // A path may start with a slash, and so may a token.
    const start = parts.findIndex((part) => part !== "/" && isOther(part));
    const end = parts.findLastIndex(isOther) + 1;
    if (!isRandom(parts.slice(start, end))) return run;
    return [...parts.slice(0, start), "~", ...parts.slice(end)].join("").replace(/^\/+/, "");
  });
}

/** A name, even `parseHTTP2Frame`, is mostly words. Random text falls into short pieces that cannot be spoken. */
function isRandom(parts: string[]): boolean {
  const pieces = parts.flatMap((part) => part.match(PIECE) ?? []);
  const { length } = pieces.join("");
  if (length < 8 || pieces.length < parts.length + (length < 12 ? 4 : 3)) return false;
  return pieces.filter((piece) => SPOKEN.test(piece)).join("").length < length * 0.55;
}
