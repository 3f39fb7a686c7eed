import { distance } from "fastest-levenshtein";
import { sanitizePlain } from "../text/sanitize.ts";

const letters = (word: string): string =>
  word
    .slice(0, 100)
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** The candidate that `word` is most likely a misspelling of, if any is close enough to be one. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = letters(word);
  const ranked = candidates.map((candidate) => {
    const known = letters(candidate);
    const allowed = Math.min(Math.max(2, known.length / 3), known.length / 2);
    const partOf = Math.min(typed.length, known.length) > 3 && (known.includes(typed) || typed.includes(known));
    const steps = distance(typed, known);
    return { candidate, steps, close: steps <= allowed || partOf };
  });
  return ranked.filter(({ close }) => close).sort((a, b) => a.steps - b.steps)[0]?.candidate;
}

/** A user's word as inline code, short and harmless. */
export const quote = (word: string): string =>
  `\`${sanitizePlain(word.slice(0, 200).replace(/[\s`]+/g, " "), 60) || '""'}\``;

export const didYouMean = (word: string | undefined): string => (word ? ` Did you mean \`${word}\`?` : "");

export const oneOf = (words: string[]): string => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
