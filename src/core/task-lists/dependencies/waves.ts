import type { ItemSpec } from "../../task/item.ts";
import { clip, sanitizePlain } from "../../text/sanitize.ts";
import { inOrder, waitsFor } from "./graph.ts";

const MAX_PICTURE = 8000;
const MAX_LABEL = 60;
/** GitHub's Mermaid refuses a chart with more than 500 edges. */
const MAX_EDGES = 400;

/** Items by the earliest round in which they can run. */
function wavesOf(specs: ItemSpec[]): ItemSpec[][] {
  const sorted = inOrder(specs);
  const waveOf = new Map<string, number>();
  const waves: ItemSpec[][] = [];
  for (const spec of "problem" in sorted ? specs : sorted) {
    const wave = Math.max(0, ...waitsFor(spec).map((id) => (waveOf.get(id) ?? -1) + 1));
    waveOf.set(spec.id, wave);
    (waves[wave] ??= []).push(spec);
  }
  return waves;
}

/** A fenced Mermaid flowchart. A plan too large for it shows its first items, and how many are left. */
export function planPicture(specs: ItemSpec[]): string {
  const nodes = new Map<string, string>();
  const lines: string[] = [];
  const edges: string[] = [];
  let room = MAX_PICTURE - 150;
  for (const [index, wave] of wavesOf(specs).entries()) {
    const drawn: string[] = [];
    const opening = `  subgraph w${index + 1}["Wave ${index + 1}"]`;
    room -= opening.length + 7;
    for (const spec of wave) {
      const node = `n${nodes.size + 1}`;
      const from = [...new Set(waitsFor(spec))].flatMap((id) => nodes.get(id) ?? []);
      const arrows = from.slice(0, MAX_EDGES - edges.length).map((source) => `  ${source} --> ${node}`);
      const line = `    ${node}["${label(spec)}"]`;
      room -= [line, ...arrows].join("\n").length + 1;
      if (room < 0) break;
      nodes.set(spec.id, node);
      drawn.push(line);
      edges.push(...arrows);
    }
    if (drawn.length > 0) lines.push(opening, ...drawn, "  end");
  }
  if (nodes.size < specs.length) lines.push(`  more(["and ${specs.length - nodes.size} more"])`);
  return ["```mermaid", "flowchart TD", ...lines, ...edges, "```"].join("\n");
}

/** Anything but letters, digits and plain punctuation becomes one of Mermaid's character codes. */
function label({ id, title, repo }: ItemSpec): string {
  const plain = sanitizePlain(title, MAX_LABEL * 2).replace(/`/g, "");
  const words = `${id}: ${clip(plain.replace(/\s+/g, " "), MAX_LABEL)}${repo ? ` (${repo})` : ""}`;
  return words.replace(/[^\p{L}\p{N} .,_/…-]/gu, (character) => `#${character.codePointAt(0)};`);
}
