import type { Nodes, Parents, Root } from "mdast";
import { startOf } from "./nodes.ts";

const ITEM_MARGIN = /^[ \t]*(?:[-+*]|\d+[.)])[ \t]+(?=\S)/;

/** A place from which the parser reads the rest of a text just as it would in the whole. */
export interface RestartPoint {
  at: number;
  /** The nodes that are open there, outermost first, and how many children each has by then. */
  openNodes: { node: Parents; children: number }[];
  /** Lines that open the same list items again, each with an empty heading in it. */
  prefix: string[];
}

/** The last restart point in a tree, or `known` when there is none after it. */
export function lastRestartPoint(root: Root, source: string, known: RestartPoint): RestartPoint {
  const openNodes: RestartPoint["openNodes"] = [];
  const prefix: string[] = [];
  let restart = known;
  for (let node: Parents = root; ;) {
    const blocks: Nodes[] = node.children;
    const index = blocks.findLastIndex(
      (block, at) => startOf(block) <= known.at || standsAlone(block, blocks[at - 1], source),
    );
    const at = blocks[index] ? startOf(blocks[index]) : 0;
    if (at > restart.at) restart = { at, openNodes: [...openNodes, { node, children: index }], prefix: [...prefix] };

    const last = blocks.at(-1);
    if (last?.type !== "list" && last?.type !== "listItem") return restart;
    if (last.type === "listItem") {
      const margin = ITEM_MARGIN.exec(lineOf(last, source) ?? "")?.[0];
      if (margin === undefined || last.children[0]?.type !== "paragraph") return restart;
      prefix.push(`${margin}#\n`);
    }
    openNodes.push({ node, children: blocks.length });
    node = last;
  }
}

/** How indented code is read depends on what precedes it. After a paragraph or code, so does much else. */
function standsAlone(block: Nodes, previous: Nodes | undefined, source: string): boolean {
  const opening = source.charAt(startOf(block));
  if (!previous || /[ \t]/.test(opening) || lineOf(block, source) === undefined) return false;
  if (previous.type !== "paragraph" && previous.type !== "code") return true;
  return block.type !== "table" && !/[-+*><\d]/.test(opening);
}

/** The start of a node's line, or undefined when more than an indent stands before the node. */
function lineOf(node: Nodes, source: string): string | undefined {
  let start = startOf(node);
  while (source[start - 1] === " " || source[start - 1] === "\t") start--;
  return /[\r\n]/.test(source[start - 1] ?? "\n") ? source.slice(start, startOf(node) + 16) : undefined;
}
