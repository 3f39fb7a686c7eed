import { unreachableCauses } from "./unreachable.ts";
import { type Language, type LanguageName, LANGUAGES } from "./languages.ts";
import type { Line } from "../patch.ts";
import { type Source, sourceOf, statementAt } from "./source.ts";
import { type BYPASSES, TEST_PATTERNS, TRIVIAL_ASSERTION } from "./test-patterns.ts";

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

export interface Bypass {
  path: string;
  kind: keyof typeof BYPASSES;
  found: string;
  test?: Test;
}

/** What one side of a hunk holds. */
export interface Inventory {
  tests: Test[];
  assertions: Assertion[];
  bypasses: Bypass[];
}

interface Place {
  path: string;
  language: LanguageName;
  hunk: number;
  top: boolean;
}

/** An assertion is read up to where this many more have started. */
const MAX_NESTED_ASSERTIONS = 4;
/** In a hunk with more tests, a bypass is not traced to one of them. */
const MAX_OWNERS = 200;
const MAX_DECORATOR_CHARACTERS = 1_000;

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

  const bypasses = TEST_PATTERNS[name].flatMap(([kind, pattern]) =>
    [...source.code.matchAll(pattern)].map(({ 0: found, index }): Bypass => {
      const test = tests[ownerOf(index, heads, source)];
      return { path, kind, found: found.replace(/[\s_"'`]+/g, " ").trim(), test };
    }),
  );
  const hidden = unreachableCauses(lines, source).map((found): Bypass => ({ path, kind: "unreachable", found }));
  return { tests, assertions, bypasses: [...bypasses, ...hidden] };
}

/** Which of the tests the code at `at` decorates or stands in, or -1 when it may reach further than one test. */
function ownerOf(at: number, heads: RegExpExecArray[], { code }: Source): number {
  const lineOf = (index: number) => code.slice(code.lastIndexOf("\n", index) + 1, index + 1);
  const near = heads.slice(0, MAX_OWNERS);
  if (/^\s*[@#]/.test(lineOf(at))) {
    const next = near.findIndex((head) => head.index + head[0].length > at);
    const start = near[next]?.index ?? Infinity;
    return start - at > MAX_DECORATOR_CHARACTERS || /\b(?:class|mod)\b/.test(code.slice(at, start)) ? -1 : next;
  }
  const last = near.findLastIndex((head) => head.index <= at);
  const start = near[last]?.index ?? 0;
  const inside = lineOf(at).search(/\S/) > lineOf(start).search(/\S/) || at - lineOf(at).length < start;
  return inside && near.length === heads.length ? last : -1;
}

function nameOf(head: RegExpExecArray, { text }: Source): string {
  const [start, end] = head.indices?.[1] ?? [0, 0];
  return text.slice(start, end).replace(/^["'`]|\\/g, "");
}
