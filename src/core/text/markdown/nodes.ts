import type { Nodes } from "mdast";

export const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
export const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;

/** The node and all below it, in the order of the text. */
export function flatten(node: Nodes, into: Nodes[] = []): Nodes[] {
  into.push(node);
  if ("children" in node) for (const child of node.children) flatten(child, into);
  return into;
}
