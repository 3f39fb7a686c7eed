/** GitHub makes no link inside code, where `#1` is a stack frame or a colour. */
const CODE = /```[^]*?(?:```|$)|~~~[^]*?(?:~~~|$)|`[^`\n]*`/g;
/** `#12`, `GH-12` and `owner/name#12`, unless that is only the text of a link to somewhere else. */
const SHORT = /(?<![\w&/#.-])(?:(?<repo>[\w-]{1,39}\/[\w.-]{1,100})?#|gh-)(?<number>[1-9]\d{0,8})(?!\w|\]\(|<\/a>)/;
const ADDRESS =
  /https?:\/\/[\w.:-]{1,260}\/(?<inRepo>[\w-]{1,39}\/[\w.-]{1,100})\/(?:issues|pull)\/(?<page>[1-9]\d{0,8})\b/;
const REFERENCE = new RegExp(`${SHORT.source}|${ADDRESS.source}`, "gi");
/** Punctuation, a few words, and the text of a link whose address is the reference. */
const BETWEEN = /^(?:[\s,;&:*_<>()+]|and|issues?|pr|\[[^\]]{0,200}\]\(){0,20}$/i;

/** The numbers of the issues and pull requests of `ownRepo` that a text links to, in order. */
export function referencesIn(markdown: string, ownRepo: string): number[] {
  const numbers = [...withoutCode(markdown).matchAll(REFERENCE)].map((match) => numberOf(match, ownRepo));
  return [...new Set(numbers.filter(Boolean))];
}

/** The references that a line starts with, as in `#1, #2 and #3 (see #4)`. One to another repository is 0. */
export function leadingReferences(line: string, ownRepo: string): number[] {
  const numbers: number[] = [];
  let end = 0;
  for (const match of line.matchAll(REFERENCE)) {
    if (!BETWEEN.test(line.slice(end, match.index))) break;
    numbers.push(numberOf(match, ownRepo));
    end = match.index + match[0].length;
  }
  return numbers;
}

export const withoutCode = (markdown: string): string => markdown.replace(CODE, " ");

function numberOf({ groups = {} }: RegExpMatchArray, ownRepo: string): number {
  const repo = groups.repo ?? groups.inRepo ?? ownRepo;
  return repo.toLowerCase() === ownRepo.toLowerCase() ? Number(groups.number ?? groups.page) : 0;
}
