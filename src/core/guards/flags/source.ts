import type { Language } from "./languages.ts";

/** Two views of one piece of a file. Both are as long as it is, so that an offset means the same in each. */
export interface Source {
  /** Without comments. */
  text: string;
  /** Without comments, and with the inside of strings blanked. */
  code: string;
  /** Where a block comment opens that the piece does not close. */
  openComment?: number;
}

const MAX_STATEMENT_CHARACTERS = 1_500;
const blank = (text: string, filler: string): string => text.replace(/[^\n]/g, filler);

function tokensOf(language: Language): RegExp {
  const comments =
    language.comment === "//"
      ? String.raw`\/\/(?!go:build| \+build).*|\/\*[^]*?(?:\*\/|$(?![^]))`
      : String.raw`(?<![$\w{])#.*|^=begin[^]*?(?:^=end|$(?![^]))`;
  const long = language.longQuotes.map((quote) => String.raw`${quote}(?:\\[^]|[^\\])*?${quote}|`).join("");
  // In Rust a lone single quote starts a lifetime.
  const single = language.inline ? String.raw`'\\?.'` : String.raw`'(?:\\.|[^\\'\n])*'`;
  const pattern = String.raw`(?<=[(,=:] ?)\/(?![*/])(?:\\.|[^\\/\n])+\/`;
  return new RegExp(String.raw`(${comments})|${long}"(?:\\.|[^\\"\n])*"|${single}|${pattern}|\\.`, "gm");
}

/** Reads a hunk's text. `top` says that it starts the file; otherwise it may start inside a long string. */
export function sourceOf(piece: string, language: Language, top: boolean): Source {
  const start = top ? 0 : endOfOpenString(piece, language);
  const source: Source = { text: piece.slice(0, start), code: blank(piece.slice(0, start), "_") };
  let at = start;
  const tokens = tokensOf(language);
  const inComment = new RegExp(String.raw`(${language.annotation ?? "(?!)"})|[^\n]`, "g");
  tokens.lastIndex = start;
  for (const { 0: token, 1: comment, index } of piece.matchAll(tokens)) {
    const between = piece.slice(at, index);
    const hidden = comment
      ? token.replace(inComment, (_, kept?: string) => kept ?? " ")
      : token.charAt(0) + blank(token.slice(1, -1), "_") + token.slice(-1);
    source.text += between + (comment ? hidden : token);
    source.code += between + hidden;
    if (/^(?:\/\*|=begin)/.test(token) && !/(?:\*\/|=end)$/.test(token)) source.openComment = index;
    at = index + token.length;
  }
  return { ...source, text: source.text + piece.slice(at), code: source.code + piece.slice(at) };
}

/** With an odd number of long quotes, the first closes a string if it ends its line and follows no `=` or bracket. */
function endOfOpenString(piece: string, { longQuotes }: Language): number {
  for (const quote of longQuotes) {
    const parts = piece.split(quote);
    const [before = "", after = ""] = parts;
    const closes = /^[;,)]*\n/.test(after) && !/[=({,:\w]\s{0,40}$/.test(before.slice(-41).replace(/\w\s*\n\s*$/, ""));
    if (parts.length % 2 === 0 && closes) return before.length + quote.length;
  }
  return 0;
}

/** The statement that starts at `start`, in one spelling however it is wrapped, spaced and quoted. */
export function statementAt({ text, code }: Source, start: number, latest: number): string {
  const limit = Math.min(latest, start + MAX_STATEMENT_CHARACTERS);
  let depth = 0;
  let end = start;
  for (; end < limit; end++) {
    const character = code.charAt(end);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) break;
    else if (depth === 0 && (character === ";" || (character === "\n" && !/^\s*\./.test(code.slice(end, end + 80)))))
      break;
  }
  return text
    .slice(start, end)
    .replace(/\s+/g, "")
    .replace(/["`]/g, "'")
    .replace(/[,;](?=[)\]}]|$)/g, "");
}
