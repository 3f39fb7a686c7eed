import { sanitizeLine, sanitizeMarkdown } from "../text/sanitize.ts";

/** Emphasis, code or an escape; the start of a list, heading or quotation; or the end of the sentence. */
const MISREAD = /[*~`\\]|\b_|_\b|^(?:\d+[.)]|#+|[+-])(?: |$)|^>|\.$/;
/** Such as `__init__.py` and `src/*.ts`, which people write without backticks. */
const FILE_PATTERN = /__\w+__|\/\*|\*\/|\*\.\w/;
/** An escape, a code span, a span that was cut short, a backtick with no partner, or a word. */
const TOKEN = /\\.|(`+)(?!`).*?[^`]\1(?!`)|(`[^`]+…$)|(`+)|([\w./*:-]*[\w/*])/g;
const FENCED = /```\w{0,20}\n([^`]+)```/g;
const PIPE_STAND_IN = "¦";

/** Outside a table a pipe is harmless, and in a code span its escape would show. */
const line = (text: string, most: number) =>
  sanitizeLine(text.replaceAll("|", PIPE_STAND_IN), most).replaceAll(PIPE_STAND_IN, "|");

/** Text from outside, on one line, exactly as it is. */
export const code = (text: string, most: number): string => `\`${line(text.replaceAll("`", "'"), most)}\``;

/** The name of a check, a branch or a model. It is code only where GitHub would misread it. */
export const name = (text: string, most: number): string => (MISREAD.test(text) ? code : line)(text, most);

/** Someone else's Markdown, on one line. No backtick is left open, since it would pair with one of Ralph's. */
export function phrase(text: string, most: number): string {
  const unfenced = text.replace(FENCED, (_block, inside: string) => `\`${inside.trim()}\``);
  return line(unfenced, most).replace(TOKEN, (token, _opening, cut?: string, stray?: string, word?: string) => {
    if (cut) return `${cut}\``;
    if (stray) return "'";
    return word && FILE_PATTERN.test(word) && !word.includes("://") ? `\`${word}\`` : token;
  });
}

/** Someone else's Markdown, with its lines, set off from Ralph's own words. */
export const blockquote = (text: string, most: number): string => sanitizeMarkdown(text, most).replace(/^/gm, "> ");

/** A row of a table, in which a pipe ends the cell even inside code. */
export const tableRow = (cells: (string | number)[]): string =>
  `| ${cells.map((cell) => String(cell).replace(/\\?\|/g, "\\|")).join(" | ")} |`;

/** Whether a reason, which is one line, has room for all of this text. */
export const fitsInReason = (text: string): boolean => text.length <= 400 && !text.trim().includes("\n");
