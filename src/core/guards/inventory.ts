import { type Language, type LanguageName, LANGUAGES } from "./languages.ts";
import type { Line } from "./patch.ts";
import { type Source, sourceOf, statementAt } from "./source.ts";
import { type SHORT_CUTS, TEST_PATTERNS, TRIVIAL_ASSERTION } from "./test-patterns.ts";

export interface Test {
  path: string;
  hunk: number;
  name: string;
  assertions: string[];
}

export interface Assertion {
  path: string;
  statement: string;
  /** Known when the hunk shows where its test starts. */
  test: Test | undefined;
}

interface ShortCut {
  path: string;
  kind: keyof typeof SHORT_CUTS;
  found: string;
}

/** What one side of a hunk holds. */
export interface Inventory {
  tests: Test[];
  assertions: Assertion[];
  shortCuts: ShortCut[];
}

interface Place {
  path: string;
  language: LanguageName;
  hunk: number;
  top: boolean;
}

/** An assertion is read up to where this many more have started. */
const MAX_NESTED_ASSERTIONS = 4;
const RETURN =
  /^(?:if\b.{0,120}[\s){:])?(?:return(?: None| nil| true| Ok\(\(\)\))?|next)(?: (?:if|unless) .*)?;?(?: ?\})?$/;
/** A class that runners do not collect, around methods that they would. */
const PYTHON_CLASS = /^class (?!Test)(?![^\n]{0,200}Test\w{0,20}[,)])\w{1,99}(?:\(\w{0,99}\))?:/gm;

export function inventoryOf(lines: Line[], { path, language: name, hunk, top }: Place): Inventory {
  const language: Language = LANGUAGES[name];
  const source = sourceOf(lines.map((line) => line.text).join("\n"), language, top);
  const heads = [...source.code.matchAll(language.test)];
  const tests = heads.map((head): Test => ({ path, hunk, name: nameOf(head, source), assertions: [] }));

  const assertions: Assertion[] = [];
  const starts = [...source.code.matchAll(language.assertion)].map(({ index }) => index);
  let owner = -1;
  for (const [at, index] of starts.entries()) {
    while ((heads[owner + 1]?.index ?? Infinity) < index) owner++;
    const statement = statementAt(source, index, starts[at + MAX_NESTED_ASSERTIONS] ?? source.code.length);
    if (TRIVIAL_ASSERTION.test(statement)) continue;
    assertions.push({ path, statement, test: tests[owner] });
    tests[owner]?.assertions.push(statement);
  }

  const shortCuts = TEST_PATTERNS.filter(([owner]) => owner === name).flatMap(([, kind, pattern]) =>
    [...source.code.matchAll(pattern)].map(([found]) => ({
      path,
      kind,
      found: found.replace(/[\s_"'`]+/g, " ").trim(),
    })),
  );
  const hidden = [
    ...(returnsEarly(lines, source) ? ["return"] : []),
    ...(opensComment(lines, source) ? ["a block comment"] : []),
    ...(name === "python" && renamesClass(lines) ? ["a class name that the runner does not find"] : []),
  ];
  return {
    tests,
    assertions,
    shortCuts: [...shortCuts, ...hidden.map((found) => ({ path, kind: "unreachable" as const, found }))],
  };
}

function nameOf(head: RegExpExecArray, { text }: Source): string {
  const [start, end] = head.indices?.[1] ?? [0, 0];
  return text.slice(start, end).replace(/^["'`]|\\/g, "");
}

/** A changed stretch that starts with a bare `return`, with more of the block after it. */
function returnsEarly(lines: Line[], { code }: Source): boolean {
  const texts = code.split("\n");
  const indent = (at: number) => texts[at]?.search(/\S/) ?? -1;
  return lines.some(({ sign }, at) => {
    if (sign === " " || !RETURN.test(texts[at]?.trim() ?? "")) return false;
    const guarded = /^\s*(?:if|unless)\b/.test(texts[at - 1] ?? "") && indent(at - 1) < indent(at);
    const first = guarded ? at - 1 : at;
    const next = [1, 2, 3]
      .map((step) => at + step)
      .find((line) => /\w/.test(texts[line]?.replace(/^\s*end$/, "") ?? ""));
    const inserted = lines[first - 1]?.sign !== sign || (!guarded && !/\b(?:if|unless)\b/.test(texts[at] ?? ""));
    return inserted && next !== undefined && indent(next) === indent(first);
  });
}

/** A comment that closes in a later hunk hides code that the patch does not show. */
function opensComment(lines: Line[], { code, openComment }: Source): boolean {
  if (openComment === undefined) return false;
  const at = code.slice(0, openComment).split("\n").length - 1;
  return (
    lines[at]?.sign !== " " && lines.slice(at + 1).some(({ sign, text }) => sign === " " && /^\s*[^\s*]/.test(text))
  );
}

function renamesClass(lines: Line[]): boolean {
  return lines.some(({ sign, text }, at) => {
    const kept = lines.slice(at + 1, at + 4).some((line) => line.sign === " " && /^\s+def test/.test(line.text));
    return sign !== " " && kept && text.search(PYTHON_CLASS) === 0;
  });
}
