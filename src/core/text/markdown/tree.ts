import type { Nodes, Parents, Root } from "mdast";
import { fromMarkdown, type Options } from "mdast-util-from-markdown";
import { endOf, flatten, startOf } from "./nodes.ts";
import { lastRestartPoint, type RestartPoint } from "./restart-point.ts";

const SLICE_LINES = 40;
const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;

interface Line {
  text: string;
  start: number;
}

interface Slicing {
  /** Nothing inline is wanted, so the inner lines of a paragraph need not be read twice. */
  blocksOnly?: boolean;
  sliceLines?: number;
}

/**
 * The tree of a Markdown text, in which positions have true offsets only. The parser goes over all that it has read
 * whenever a list item ends or a line lacks its indent, so it gets a slice at a time. A link definition therefore holds
 * only within its slice.
 */
export function treeOf(source: string, options: Options, { blocksOnly, sliceLines = SLICE_LINES }: Slicing = {}): Root {
  const lines = [...source.matchAll(LINE)].map(({ 0: text, index }) => ({ text, start: index }));
  const root: Root = { type: "root", children: [] };
  let restart: RestartPoint = { at: 0, openNodes: [{ node: root, children: 0 }], prefix: [] };
  let slice: Line[] = [];
  for (let next = 0; next < lines.length;) {
    const fresh = lines.slice(next, next + Math.max(sliceLines, slice.length));
    next += fresh.length;
    slice = [...slice, ...fresh];
    const part = parse(restart.prefix, slice, options);
    const paragraphs = blocksOnly ? flatten(part).filter(({ type }) => type === "paragraph") : [];
    appendSlice(part, restart.openNodes);
    restart = lastRestartPoint(root, source, restart);
    slice = withoutInnerLines(slice, paragraphs).filter(({ start, text }) => start + text.length > restart.at);
  }
  return root;
}

/** The tree of some lines, with the offsets that they have in the whole text. */
function parse(prefix: string[], slice: Line[], options: Options): Root {
  // After a blank line, the parser does not take a slice's first character for a byte order mark.
  const lines = [...["\n", ...prefix].map((text) => ({ text, start: 0 })), ...slice];
  const shifts: number[] = [];
  let joined = "";
  for (const { text, start } of lines) {
    shifts.push(start - joined.length);
    joined += text;
  }
  const root = fromMarkdown(joined, options);
  for (const { position } of flatten(root)) {
    for (const point of position ? [position.start, position.end] : [])
      point.offset = (point.offset ?? 0) + (shifts[point.line - 1] ?? shifts.at(-1) ?? 0);
  }
  return root;
}

/** Puts the nodes of a slice, without its prefix, in place of everything after its restart point. */
function appendSlice(part: Parents, [outermost, ...inner]: RestartPoint["openNodes"]): void {
  if (!outermost) return;
  const { node, children } = outermost;
  const added: Nodes[] = part.children.slice(node.type === "listItem" ? 1 : 0);
  if (inner.length > 0) appendSlice(added.shift() as Parents, inner);
  node.children.length = children;
  for (const block of added) (node.children as Nodes[]).push(block);
  if (node.position && part.position) node.position.end = part.position.end;
}

function withoutInnerLines(lines: Line[], paragraphs: Nodes[]): Line[] {
  let at = 0;
  return lines.filter(({ start, text }) => {
    let paragraph = paragraphs[at];
    while (paragraph && endOf(paragraph) < start) paragraph = paragraphs[++at];
    return !paragraph || start <= startOf(paragraph) || start + text.length >= endOf(paragraph);
  });
}
