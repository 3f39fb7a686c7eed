import type { Document, Node } from "yaml";
import { CST, isAlias, isNode, isScalar, Lexer, LineCounter, parseAllDocuments, Parser, visit } from "yaml";
import { quote } from "./spelling.ts";

export const MAX_SETTINGS_CHARACTERS = 100_000;
/** Counted with aliases expanded, so that a small file cannot stand for a huge one. */
export const MAX_SETTINGS_VALUES = 10_000;
export const TOO_MANY_VALUES = `the file holds over ${MAX_SETTINGS_VALUES} values, aliases included`;
/** Settings go five levels deep, and the parser recurses. */
const MAX_DEPTH = 40;
const TAB_WIDTHS = [2, 4, 8];

export interface Problem {
  line: number;
  text: string;
}

/** A YAML file as nodes. With problems, there is no root. */
export interface Syntax {
  root?: unknown;
  problems: Problem[];
  lineOf(node: unknown): number;
  /** What an alias stands for; any other node itself. */
  resolve(node: unknown): unknown;
}

const QUOTE_IT = "Put the value in quotes";
const ADVICE: Partial<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation, and put a value that holds `: ` in quotes",
  BAD_SCALAR_START: QUOTE_IT,
  BAD_ALIAS: QUOTE_IT,
  BAD_DQ_ESCAPE: "Use single quotes around a backslash",
};

export function readSyntax(file: string): Syntax {
  if (file.length > MAX_SETTINGS_CHARACTERS) {
    return failed(`the file is over ${MAX_SETTINGS_CHARACTERS} characters. Move long prompts into skills`);
  }
  if (file.includes("\0")) return failed("the file is not UTF-8 text. Save it as UTF-8");
  const text = file
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    // Text copied from a web page has no-break spaces where YAML needs plain ones.
    .replace(/^[ \u00a0]*(?:-[ \u00a0]+)?(?:\w+:[ \u00a0]+)?/gm, (start) => start.replaceAll("\u00a0", " "));
  if (text.startsWith("```")) return failed("the file starts with a Markdown code fence. Remove the fence lines");
  const syntax = parse(text);
  if (syntax.problems.length === 0 || !text.includes("\t")) return syntax;
  // YAML forbids tabs as indentation, but editors write them. Take them only where their width changes nothing.
  const readings = TAB_WIDTHS.map((width) =>
    text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", " ".repeat(width))),
  );
  const valid = readings.map(parse).filter(({ problems }) => problems.length === 0);
  return new Set(valid.map(({ root }) => outline(root))).size === 1 && valid[0] ? valid[0] : syntax;
}

/** Which node lies in which, leaving out the text. */
function outline(root: unknown): string {
  const depths: number[] = [];
  if (isNode(root)) visit(root, { Node: (_key, _node, path) => void depths.push(path.length) });
  return depths.join();
}

const failed = (text: string): Syntax => ({ problems: [{ line: 1, text }], lineOf: () => 1, resolve: (node) => node });

/** Found token by token, before any node is built. */
function excessIn(text: string): string | undefined {
  const parser = new Parser();
  let values = 0;
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > MAX_DEPTH) return "the file is nested too deeply to be settings";
    if (/scalar$|alias/.test(CST.tokenType(token) ?? "") && ++values > MAX_SETTINGS_VALUES) return TOO_MANY_VALUES;
  }
  return undefined;
}

function parse(text: string): Syntax {
  const excess = excessIn(text);
  if (excess) return failed(excess);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => Math.max(1, lineCounter.linePos(offset).line);
  const lineOf = (node: unknown) => lineAt((node as Node | null)?.range?.[0]);
  // Repeated keys are found while reading, in linear time and with both lines.
  const all = parseAllDocuments(text, { lineCounter, prettyErrors: false, uniqueKeys: false, logLevel: "silent" });
  const [document, second] = all.filter((one) => one.errors.length > 0 || !isEmpty(one.contents));
  const targets = new Map<unknown, Node>();
  const problems: Problem[] = [];

  // Later errors mostly follow from the first.
  const [error] = document?.errors ?? [];
  if (error) {
    const advice = ADVICE[error.code] ?? "Check the indentation, brackets and quotes";
    problems.push({ line: lineAt(error.pos[0]), text: `this is not valid YAML: ${quote(error.message)}. ${advice}` });
  } else if (second) {
    problems.push({ line: lineAt(second.range[0]), text: "a second YAML document starts here. Remove the `---`" });
  } else if (document) {
    linkAliases(document, targets, (node, text) => problems.push({ line: lineOf(node), text }));
  }
  const root = problems.length === 0 ? document?.contents : undefined;
  return { root, problems, lineOf, resolve: (node) => targets.get(node) ?? node };
}

export const isEmpty = (node: unknown): boolean => node == null || (isScalar(node) && node.value === null);

/** Also finds globs and commands that YAML would silently take for an alias or a tag. */
function linkAliases(document: Document, targets: Map<unknown, Node>, report: (node: Node, text: string) => void) {
  const anchors = new Map<string, Node>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (target) targets.set(node, target);
        else report(node, `YAML takes ${quote(`*${node.source}`)} for an alias. ${QUOTE_IT}`);
      } else if (node.tag && !/^tag:yaml.org,2002:(str|int|float|bool|null|map|seq)$/.test(node.tag)) {
        report(node, `YAML takes ${quote(node.tag)} for a tag. ${QUOTE_IT}`);
      } else if (isScalar(node) && node.type === "PLAIN" && /^[“‘„].*[”’“]$/.test(node.source ?? "")) {
        report(node, `${quote(node.source ?? "")} has curly quotes, which YAML keeps as text. Use straight ones`);
      } else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
}
