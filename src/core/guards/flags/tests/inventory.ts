import { unreachableCauses } from "./unreachable.ts";
import { type Language, type LanguageName, LANGUAGES } from "../languages.ts";
import type { Line } from "../../patch.ts";
import { reachIn } from "./reach.ts";
import { type Source, sourceOf, statementAt } from "../source.ts";
import { type BYPASSES, type Row, TEST_PATTERNS, TRIVIAL_ASSERTION } from "./patterns.ts";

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
  /** The tests that it affects, when the hunk shows them all. */
  tests?: Test[];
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
  /** Patterns that the change itself defines. */
  rows: Row[];
}

/** An assertion is read up to where this many more have started. */
const MAX_NESTED_ASSERTIONS = 4;

export function inventoryOf(lines: Line[], { path, language: name, hunk, top, rows }: Place): Inventory {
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

  const reachOf = reachIn(source, lines, heads);
  const bypasses = [...TEST_PATTERNS[name], ...rows].flatMap(([kind, pattern, view]) =>
    [...source[view ?? "code"].matchAll(pattern)]
      .filter(({ index }) => source.code[index] === source.text[index])
      .map(({ 0: found, index }): Bypass => {
        const reached = reachOf(index).flatMap((at) => tests[at] ?? []);
        return {
          path,
          kind,
          found: found
            .replace(/[\s_"'`]+/g, " ")
            .replace(/^[(,?:]/, "")
            .trim(),
          tests: reached,
        };
      }),
  );
  const hidden = unreachableCauses(lines, source).map((found): Bypass => ({ path, kind: "unreachable", found }));
  return { tests, assertions, bypasses: [...bypasses, ...hidden] };
}

function nameOf(head: RegExpExecArray, { text }: Source): string {
  const [start, end] = head.indices?.[1] ?? [0, 0];
  return text.slice(start, end).replace(/^["'`]|\\/g, "");
}
