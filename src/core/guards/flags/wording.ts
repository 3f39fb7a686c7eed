import { clip } from "../../text/sanitize.ts";
import { redactSecrets } from "../secrets.ts";

/** A flag's text, before its full stop. */
export interface Finding {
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

export function groupedByPath<Item extends { path: string }>(items: Item[]): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.path) ?? [];
    group.push(item);
    groups.set(item.path, group);
  }
  return [...groups];
}
