import type { Nodes, Root } from "mdast";
import type { Options } from "mdast-util-from-markdown";
import { endOf, startOf } from "../../text/markdown/nodes.ts";
import { treeOf } from "../../text/markdown/tree.ts";
import type { Problem } from "../entry.ts";
import { MAX_LIST_BULLETS, MAX_LIST_LINES, MAX_NESTING } from "../limits.ts";

type Construct = Extract<
  NonNullable<NonNullable<Options["extensions"]>[number]["text"]>[string],
  { tokenize: unknown }
>;

/** Takes the rest of a line as plain text. Its token is not `data`, because the parser is slow to merge those. */
const restOfLine: Construct = {
  tokenize(effects, ok) {
    effects.enter("codeTextData");
    return function inside(code) {
      // Line endings have the codes below a tab's, which is -2.
      if (code === null || code < -2) {
        effects.exit("codeTextData");
        return ok(code);
      }
      effects.consume(code);
      return inside;
    };
  },
};

/** Only the blocks matter here, so no mark starts an inline construct. Those are slow on hostile text. */
const NO_INLINE = Object.fromEntries([..."!&*<[\\]_`"].map((mark) => [mark.charCodeAt(0), restOfLine]));
const BLOCKS_ONLY = { extensions: [{ text: NO_INLINE, string: NO_INLINE, disable: { null: ["definition"] } }] };

const TOO_DEEP = new RegExp(
  String.raw`^(?:(?:[ \t]{0,8}(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){${MAX_NESTING + 1}}|(?: {${MAX_NESTING * 6}}|[ \t]{0,99}\t{${MAX_NESTING * 2}})[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t])`,
  "m",
);

const STRAY_CONTROL = /^[ \t]*(?:[-+*] )?(?:(?![\t\n\r])\p{Cc}|\p{Cf}{1,9}[-+*#[])/mu;

/** The blocks of a text. Offsets in `source` and in the tree are those of the text as given. */
export function parseBlocks(text: string): { source: string; root: Root } | Problem {
  const source = text.replace(/^\ufeff/, "\n").replace(/[\u00a0\u202f]/g, " ");
  if (source.split(/\r\n?|\n/, MAX_LIST_LINES + 2).length > MAX_LIST_LINES + 1) {
    return { problem: `It has more than ${MAX_LIST_LINES} lines. Split it into several lists.` };
  }
  if (TOO_DEEP.test(source)) return { problem: `It is nested more than ${MAX_NESTING} levels deep. Flatten it.` };
  if (bulletsIn(source) > MAX_LIST_BULLETS) {
    return {
      problem: `It has more than ${MAX_LIST_BULLETS} bullets, rules and quoted lines. Split it into several lists.`,
    };
  }
  const stray = source.search(STRAY_CONTROL);
  if (stray >= 0) {
    const line = text.slice(0, stray).split("\n").length;
    return {
      problem: `Line ${line} starts with a colour code or an invisible character, which hides what it is. Remove that.`,
    };
  }
  return { source, root: treeOf(source, BLOCKS_ONLY, { blocksOnly: true }) };
}

function bulletsIn(source: string): number {
  const margins = source.match(/^[-+*>=\d.) \t]+/gm) ?? [];
  return margins.join("\n").match(/>|[-+*.)=](?!\S)/g)?.length ?? 0;
}

/** The source of a node's children: a heading without its `#` marks. */
export function innerText(node: Nodes, source: string): string {
  const [first, last] = "children" in node ? [node.children[0], node.children.at(-1)] : [];
  return first && last ? source.slice(startOf(first), endOf(last)).trimEnd() : "";
}

/** Lines taken from inside a list, moved to the margin so that they do not read as code. */
export function dedent(text: string): string {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)).trimEnd());
  const margin = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(margin))
    .join("\n")
    .trim();
}
