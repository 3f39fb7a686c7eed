import { clip } from "../../text/sanitize.ts";
import { redactSecrets } from "../secrets.ts";

/** Something in a pull request that may have made its checks easier to pass. A person decides whether it did. */
export interface Flag {
  path: string;
  text: string;
}

const MAX_QUOTED = 3;

export const counted = (count: number, noun: string): string =>
  count === 1 ? `1 ${noun} is` : `${count} ${noun}s are`;

export function quoted(texts: string[]): string {
  const shown = texts.slice(0, MAX_QUOTED).map((text) => clip(redactSecrets(text.trim()), 80).replace(/[`\n]/g, "'"));
  const more = texts.length - shown.length;
  return shown.map((text) => `\`${text || "…"}\``).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** One sentence that quotes these texts, or none when there are none. */
export const sentence = (start: string, texts: string[]): string[] =>
  texts.length > 0 ? [`${start} ${quoted(texts)}`] : [];
