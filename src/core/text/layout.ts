import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

/** GitHub's own limit on an issue or a comment. */
const MAX_PARSED_CHARACTERS = 65_536;
/** The parser may read a paragraph again for each mark in it. Past this many steps, the text is not parsed. */
const MAX_PARSER_STEPS = 2_000_000;
const SIMPLE_PAIR = /\[[^[\]\n]{0,200}\]|`[^`\n]{1,200}`/g;
/** Its time also grows with the square of the paragraphs, items and rows, and of the lines and marks in them. */
const MAX_BLOCKS = 2_000;
const MAX_PIECES = 5_000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\n]{1,99}\]:)){12}|^[ \t]{200}/m;

/** A stretch of the source: code that is shown as written, raw HTML, or text that is never shown. */
export interface Span {
  kind: "code" | "html" | "hidden";
  start: number;
  end: number;
}

/** The spans of a text in order, as GitHub reads it, or undefined when it is too intricate to parse quickly. */
export function layoutOf(source: string): Span[] | undefined {
  if (source.length > MAX_PARSED_CHARACTERS || isIntricate(source)) return;
  const emphasis = { disable: { null: ["attention", "strikethrough"] } };
  const nodes = flatten(fromMarkdown(source, { extensions: [gfm(), emphasis], mdastExtensions: [gfmFromMarkdown()] }));
  const used = new Set(nodes.flatMap((node) => (isReference(node) ? [node.identifier] : [])));
  return nodes.flatMap((node) => spansOf(node, source, used)).sort((a, b) => a.start - b.start);
}

function isIntricate(source: string): boolean {
  const marks = (paragraph: string) => paragraph.replace(SIMPLE_PAIR, "").match(/[[\]`]|<[!?]/g)?.length ?? 0;
  const steps = source.split("\n\n").reduce((sum, paragraph) => sum + marks(paragraph) * paragraph.length, 0);
  const blocks = source.match(/^[ \t]*(?:$|[-+*>#|]|\d+[.)] )/gm)?.length ?? 0;
  const pieces = source.match(/[[`<\\\n]/g)?.length ?? 0;
  return steps > MAX_PARSER_STEPS || blocks > MAX_BLOCKS || pieces > MAX_PIECES || DEEP_NESTING.test(source);
}

const flatten = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(flatten) : [])];
const isReference = (node: Nodes) =>
  node.type === "linkReference" || node.type === "imageReference" || node.type === "footnoteReference";
const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;

function spansOf(node: Nodes, source: string, used: Set<string>): Span[] {
  const [start, end] = [startOf(node), endOf(node)];
  const hidden = (from: number, to: number): Span[] => (from < to ? [{ kind: "hidden", start: from, end: to }] : []);
  /** Hides from the end of what `kept` matches at `from`. */
  const after = (kept: RegExp, from: number, to: number) =>
    hidden(from + (kept.exec(source.slice(from, to))?.[0].length ?? to), to);
  switch (node.type) {
    case "inlineCode":
      return [{ kind: "code", start, end }];
    case "code": {
      const body = node.meta ? Math.min(`${source}\n`.indexOf("\n", start), end) : start;
      return [...after(/^[`~\s]+\S*/, start, body), { kind: "code", start: body, end }];
    }
    case "html":
      return [{ kind: "html", start, end }];
    case "footnoteDefinition":
      return used.has(node.identifier) ? [] : hidden(start, end);
    case "definition":
      // Only the first definition of a name counts.
      return used.delete(node.identifier) ? after(/^[^\]]*\]:\s*\S*/, start, end) : hidden(start, end);
    case "link":
      return node.title ? after(/^\]\(\s*\S*/, node.children.map(endOf).at(-1) ?? start + 1, end - 1) : [];
    case "image":
    case "imageReference": {
      const target = source.indexOf(node.type === "image" ? "](" : "][", start);
      if (target < 0 || target >= end) return [];
      return [...hidden(start + 2, target), ...("title" in node ? after(/^\]\(\s*\S*/, target, end - 1) : [])];
    }
    case "table":
      return node.children.flatMap((row) => {
        const surplus = row.children[node.align?.length ?? 0];
        return surplus ? hidden(startOf(surplus) + 1, endOf(row)) : [];
      });
    default:
      return [];
  }
}
