import { groupBy } from "../../../collections.ts";
import type { Assertion, Inventory, Test } from "./inventory.ts";
import { onlyIn, unmatched } from "../../patch.ts";
import { WEAK_ASSERTION } from "./patterns.ts";
import { counted, type Flag, quoted } from "../wording.ts";

/** A reworded assertion is looked for among this many new ones of its file. */
const MAX_COMPARED_ASSERTIONS = 200;
const WHOLE_VALUE = /containsExactly\(|(?:[eE]quals?\(|==|,)[[{]/;
const SIZE = /\b(?:size|length|len|[cC]ount)\b/;
const ELEMENT = /\.get\(\d+\)|\[\d+\]/g;
const COMMON_WORD =
  /^(?:expect|assert\w*|to[A-Z]\w*|self|t|eq|to|await|Errorf|Fatalf|require|\w*[eE]qual|XCT\w+|Assert|(?:EXPECT|ASSERT)_\w+|this|[sS]hould\w*)$/;

const byPath = <Item extends { path: string }>(items: Item[]) => groupBy(items, ({ path }) => path);

/** The tests and assertions that are gone, without those that were moved, renamed or reworded. */
export function lossesOf(before: Inventory, after: Inventory): Flag[] {
  const lost = onlyIn(before.tests, after.tests, ({ name }) => name);
  const gained = onlyIn(after.tests, before.tests, ({ name }) => name);
  const deleted = byPath(deletedTests(lost, gained));
  const renaming = new Set(lost.map(({ path }) => path));
  const newTests = new Set(gained.filter(({ path }) => !renaming.has(path)));
  return [
    ...[...deleted].map(([path, tests]) => ({
      path,
      text: `${counted(tests.length, "test")} deleted, or no longer found by the runner: ${quoted(tests.map(({ name }) => name))}`,
    })),
    ...lostAssertions(before.assertions, after.assertions, newTests).filter(({ path }) => !deleted.has(path)),
  ];
}

/** The tests that are no old one under a new name or in a new place. */
export function newTestsOf(before: Inventory, after: Inventory): Set<Test> {
  const lost = onlyIn(before.tests, after.tests, ({ name }) => name);
  const carried = new Set(lost.flatMap((test) => test.assertions));
  const lostIn = byPath(lost);
  const gained = [...byPath(onlyIn(after.tests, before.tests, ({ name }) => name))].flatMap(([path, tests]) => {
    const neighbours = lostIn.get(path) ?? [];
    // When the patch shows no assertion of a test, any new name in the same place may be its own.
    const hunks = new Set(neighbours.flatMap(({ hunk, assertions }) => (assertions.length > 0 ? [] : hunk)));
    const reworded = similarTo(neighbours.flatMap((test) => test.assertions));
    return tests.filter(
      ({ hunk, assertions }) => !hunks.has(hunk) && !assertions.some((one) => carried.has(one) || reworded(one)),
    );
  });
  return new Set(gained);
}

/** Tests whose name is gone, and whose assertions are in no new test. */
function deletedTests(lost: Test[], gained: Test[]): Test[] {
  const carried = new Set(gained.flatMap((test) => test.assertions));
  const neighbours = byPath(gained);
  const missing = lost.filter((test) => !test.assertions.some((one) => carried.has(one)));
  return [...byPath(missing)].flatMap(([path, tests]) => {
    const candidates = neighbours.get(path) ?? [];
    const reworded = similarTo(candidates.flatMap((test) => test.assertions));
    // When the patch shows no assertion of a test, any new name in the same place is its own.
    const unseen = tests.filter(({ assertions }) => assertions.length === 0);
    const seen = tests.filter(({ assertions }) => assertions.length > 0);
    return [
      ...unmatched(unseen, candidates, ({ hunk }) => String(hunk)),
      ...seen.filter((test) => !test.assertions.some(reworded)),
    ];
  });
}

/** An assertion may be reworded, but each file must keep as many, and as many exact ones. A new test makes up for none. */
function lostAssertions(before: Assertion[], after: Assertion[], newTests: Set<Test>): Flag[] {
  const key = ({ statement }: Assertion) => statement;
  const exact = (all: Assertion[]) => all.filter(({ statement }) => !WEAK_ASSERTION.test(statement)).length;
  const gained = byPath(onlyIn(after, before, key));
  return [...byPath(onlyIn(before, after, key))].flatMap(([path, gone]) => {
    const reworded = similarTo(gone.map(key));
    const [lost, added] = withoutMerged(
      gone,
      (gained.get(path) ?? []).filter(({ test, statement }) => !test || !newTests.has(test) || reworded(statement)),
    );
    const [fewer, weaker] = [lost.length - added.length, exact(lost) - exact(added)];
    if (fewer > 0) return [{ path, text: `${counted(fewer, "assertion")} removed, commented out or made trivial` }];
    return weaker > 0 ? [{ path, text: `${counted(weaker, "assertion")} weakened to accept more values` }] : [];
  });
}

/** Sets aside the assertions on parts of a value that one new assertion on the whole of it now makes, and that one. */
function withoutMerged(lost: Assertion[], added: Assertion[]): [lost: Assertion[], added: Assertion[]] {
  const wholes = added.filter(({ statement }) => WHOLE_VALUE.test(statement)).slice(0, MAX_COMPARED_ASSERTIONS);
  const words = wholes.map(({ statement }) => wordsOf(statement));
  const used = new Set<Assertion | undefined>();
  const left = lost.filter(({ statement }) => {
    const isSize = SIZE.test(statement);
    const needed = [...wordsOf(statement.replace(ELEMENT, ""))].filter(
      (word) => !isSize || !(SIZE.test(word) || /^\d+$/.test(word)),
    );
    const at = needed.length > 0 ? words.findIndex((has) => needed.every((word) => has.has(word))) : -1;
    used.add(wholes[at]);
    return at < 0;
  });
  return [left, added.filter((one) => !used.has(one))];
}

/** Whether an assertion shares most words with one of these, or differs from one only in the names that it calls. */
function similarTo(statements: string[]): (statement: string) => boolean {
  const stripped = new Set(statements.map(withoutCallNames));
  const others = statements.slice(0, MAX_COMPARED_ASSERTIONS).map(wordsOf);
  return (statement) => {
    const words = [...wordsOf(statement)];
    return (
      stripped.has(withoutCallNames(statement)) ||
      others.some((other) => words.filter((word) => other.has(word)).length * 2 > words.length)
    );
  };
}

const withoutCallNames = (statement: string): string => statement.replace(/\b\w+\((?!\))/g, "(");

function wordsOf(statement: string): Set<string> {
  const words = statement.replace(/^assert(?=[a-z])/, "").match(/\w+/g);
  return new Set(words?.filter((word) => !COMMON_WORD.test(word)));
}
