import { relative } from "node:path";
import { styleText } from "node:util";
import { withoutEscapes, withoutInvisibles } from "../../core/text/characters.ts";
import { clip } from "../../core/text/sanitize.ts";

export type Stream = NodeJS.WriteStream;
export type Tint = "bold" | "dim" | "green" | "red" | "yellow" | "cyan";

export const isTerminal = (stream: Stream): boolean => stream.isTTY && process.env.TERM !== "dumb";

export const painter =
  (stream: Stream) =>
  (tint: Tint, text: string): string =>
    isTerminal(stream) && !process.env.NO_COLOR ? styleText(tint, text, { validateStream: false }) : text;

export const nearby = (path: string): string => relative(process.cwd(), path);

/** Text from a task, an agent or a report, with nothing that steers a terminal and no Markdown escapes. */
export const plain = (text: string): string =>
  withoutInvisibles(withoutEscapes(text))
    .replace(/\\([|])/g, "$1")
    .replaceAll("\t", "  ");

export const widthOf = (stream: Stream): number => (isTerminal(stream) ? stream.columns || 80 : Infinity);

/** Someone's text as one plain line of at most `width` characters. */
export const fit = (text: string, width: number): string => clip(plain(text).replace(/\s+/g, " "), width);

/** Breaks prose between words on a terminal. A pipe gets whole lines. */
export function wrap(stream: Stream, text: string, indent = ""): string {
  const width = (isTerminal(stream) && stream.columns) || Infinity;
  const lines = text.split("\n").flatMap((line) => {
    const [first = "", ...words] = line.split(" ");
    const rows = [indent + first];
    for (const word of words) {
      const row = rows.pop() ?? "";
      rows.push(...(row.length + word.length < width ? [`${row} ${word}`] : [row, indent + word]));
    }
    return rows;
  });
  return lines.map((line) => line.trimEnd()).join("\n");
}
