/** GitHub makes no link inside code, where `#1` is a stack frame or a colour. */
const CODE = /```[^]*?(?:```|$)|~~~[^]*?(?:~~~|$)|`[^`\n]*`/g;
/** `#12`, `GH-12` and `owner/name#12`, unless that is only the text of a link to somewhere else. */
const SHORT = /(?<![\w&/#.-])(?:(?<repo>[\w-]{1,39}\/[\w.-]{1,100})?#|gh-)(?<number>[1-9]\d{0,8})(?!\w|\]\(|<\/a>)/;
const ADDRESS =
  /https?:\/\/[\w.:-]{1,260}\/(?<inRepo>[\w-]{1,39}\/[\w.-]{1,100})\/(?:issues|pull)\/(?<page>[1-9]\d{0,8})\b/;
const REFERENCE = new RegExp(`${SHORT.source}|${ADDRESS.source}`, "gi");

/** The numbers of the issues and pull requests of `ownRepo` that a text links to, in order. */
export function referencesIn(markdown: string, ownRepo: string): number[] {
  const numbers = [...markdown.replace(CODE, " ").matchAll(REFERENCE)].flatMap(({ groups = {} }) => {
    const repo = groups.repo ?? groups.inRepo ?? ownRepo;
    return repo.toLowerCase() === ownRepo.toLowerCase() ? [Number(groups.number ?? groups.page)] : [];
  });
  return [...new Set(numbers)];
}
