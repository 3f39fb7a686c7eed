import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { endOf, flatten, startOf } from "./nodes.ts";
import { treeOf } from "./tree.ts";

/** GitHub's own limit on an issue or a comment. */
const MAX_PARSED_CHARACTERS = 65_536;
/** The parser may read a paragraph again for each mark in it. Past this many steps, the text is not parsed. */
const MAX_PARSER_STEPS = 2_000_000;
const SIMPLE_PAIR = /\[[^[\]\n]{0,200}\]|`[^`\n]{1,200}`/g;
/** Its time also grows with the square of the paragraphs, items and rows, and of the lines and marks in them. */
const MAX_BLOCKS = 2_000;
const MAX_PIECES = 5_000;
const MAX_CELLS = 10_000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\n]{1,99}\]:)){12}|^[ \t]{200}/m;
/** What each costs the parser, in microseconds. The `limits` benchmark tries them against hostile texts. */
const EFFORT = { text: 300, character: 2, line: 50, sign: 20, pairOfSigns: 0.01, step: 0.02 };

/** Emphasis hides nothing, and nor do the bare addresses that the one transform looks for. Both are slow. */
const GITHUB = {
  extensions: [gfm(), { disable: { null: ["attention", "strikethrough"] } }],
  mdastExtensions: gfmFromMarkdown().filter(({ transforms }) => !transforms),
};

/** A stretch of the source: code that is shown as written, raw HTML, or text that is never shown. */
export interface Span {
  kind: "code" | "html" | "hidden";
  start: number;
  end: number;
}

/** The spans of a text in order, as GitHub reads it, or undefined when it is too complex to parse quickly. */
export function layoutOf(source: string): Span[] | undefined {
  if (layoutEffort(source) === undefined) return;
  // A definition holds for the whole text, so a text that may have one is not read in slices.
  const nodes = flatten(source.includes("]:") ? fromMarkdown(source, GITHUB) : treeOf(source, GITHUB));
  const used = new Set(nodes.flatMap((node) => (isReference(node) ? [node.identifier] : [])));
  return nodes.flatMap((node) => spansOf(node, source, used)).sort((a, b) => a.start - b.start);
}

/** Roughly the microseconds that `layoutOf` takes at worst, or undefined for a text that it does not parse. */
export function layoutEffort(source: string): number | undefined {
  if (source.length > MAX_PARSED_CHARACTERS) return;
  let [steps, effort] = [0, EFFORT.text + EFFORT.character * source.length + EFFORT.line * count(/\n/g, source)];
  for (const paragraph of source.split("\n\n")) {
    const signs = count(/[[\]()`<>\\|&\t\n]|[-+*.] /g, paragraph);
    steps += count(/[[\]`]|<[!?]/g, paragraph.replace(SIMPLE_PAIR, "")) * paragraph.length;
    effort += EFFORT.sign * signs + EFFORT.pairOfSigns * signs ** 2;
  }
  return steps > MAX_PARSER_STEPS || isTooComplex(source) ? undefined : effort + EFFORT.step * steps;
}

const isTooComplex = (source: string): boolean =>
  count(/^[ \t]*(?:$|[-+*>#|]|\d+[.)] )/gm, source) > MAX_BLOCKS ||
  count(/[[`<\\\n]/g, source) > MAX_PIECES ||
  count(/\|/g, source) > MAX_CELLS ||
  DEEP_NESTING.test(source);

const count = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
const isReference = (node: Nodes) =>
  node.type === "linkReference" || node.type === "imageReference" || node.type === "footnoteReference";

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
      const body = node.meta ? start + source.slice(start, end).search(/\n|$/) : start;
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
