import type { Line } from "../../patch.ts";
import type { Source } from "../source.ts";

/** A statement or a declaration, with its decorators and all that is indented under it. */
interface Block {
  indent: number;
  parent: Block | undefined;
  /** Whether it holds only decorators so far. */
  decorating: boolean;
  isTest: boolean;
  hasUnchangedLine: boolean;
  tests: number[];
}

/** What reaches more tests than this is not traced to them. */
const MAX_TESTS = 200;
const MAX_DEPTH = 30;
const DECORATOR = /^\s*(?:@|#\[|\[[A-Z])/;
/** A closing bracket, a brace on a line of its own, or the inside of a long string. */
const CONTINUATION = /^(?:\s*(?:[)\]{}]|end\b|$)|_{2}(?![a-zA-Z]))/;

/**
 * Tells which tests the code at an offset affects, by their place in `heads`: the one that it decorates or stands in, or
 * those of a class or group that is wholly new. It gives none when the code may reach tests that the hunk does not show.
 */
export function reachIn({ code }: Source, lines: Line[], heads: RegExpExecArray[]): (offset: number) => number[] {
  const blockAt: (Block | undefined)[] = [];
  let open: Block[] = [];
  let head = 0;
  for (const [number, text] of code.split("\n").entries()) {
    const continues = CONTINUATION.test(text);
    const indent = text.search(/\S/);
    if (/[^\s_]/.test(text) && !text.startsWith("__")) open = open.filter((block) => block.indent <= indent);
    if (!continues && open.length < MAX_DEPTH) enter(open, indent, text);
    const block = open.at(-1);
    const from = blockAt.length;
    blockAt.length += text.length + 1;
    blockAt.fill(block, from);
    if (!continues && lines[number]?.sign === " ") for (const outer of open) outer.hasUnchangedLine = true;
    for (; endOf(heads[head]) < blockAt.length; head++) {
      if (block) block.isTest = true;
      for (const outer of open) outer.tests.push(head);
    }
  }
  return (offset) => {
    let block = blockAt[offset];
    while (block?.tests.length === 0) block = block.parent;
    return block && (block.isTest || !block.hasUnchangedLine) && block.tests.length <= MAX_TESTS ? block.tests : [];
  };
}

const endOf = (head: RegExpExecArray | undefined): number => (head ? head.index + head[0].length - 1 : Infinity);

function enter(open: Block[], indent: number, text: string): void {
  const decorating = DECORATOR.test(text) && !/\b(?:fun|func|fn|void|class|struct) /.test(text);
  const sibling = open.at(-1)?.indent === indent ? open.pop() : undefined;
  const fresh = { indent, parent: open.at(-1), decorating, isTest: false, hasUnchangedLine: false, tests: [] };
  // Elixir's tags for a module or a group are written like one test's.
  const decorated = sibling?.decorating ? Object.assign(sibling, { decorating }) : fresh;
  open.push(/^\s*@(?:module|describe)tag\b/.test(text) ? { ...fresh, decorating: false } : decorated);
}
