import type { FileDiff } from "../model/change.ts";
import { type Inventory, inventoryOf, type Test } from "./inventory.ts";
import { languageOf, reachOf } from "./languages.ts";
import { hunksOf, linesAfter, linesBefore, unmatched } from "./patch.ts";
import { FINE_IN_NEW_TESTS, SHORT_CUTS, WEAK_ASSERTION } from "./test-patterns.ts";
import { counted, type Finding, groupedByPath, quoted } from "./wording.ts";

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
/** A renamed test is looked for among this many new assertions of its file. */
const MAX_COMPARED_ASSERTIONS = 200;

/** Compares all tests before with all tests after, across files, so that what only moved is not missed. */
export function testFindings(diff: FileDiff[]): Finding[] {
  const before = inventory(diff, "before");
  const after = inventory(diff, "after");
  const deleted = deletedTests(before.tests, after.tests);
  const told = new Set(deleted.map(({ path }) => path));
  return [
    ...diff.flatMap((file) => fileFindings(file, diff)),
    ...groupedByPath(deleted).map(([path, tests]) => ({
      path,
      text: `${counted(tests.length, "test")} deleted, or no longer found by the runner: ${quoted(tests.map(({ name }) => name))}`,
    })),
    ...lostAssertions(before, after).filter(({ path }) => !told.has(path)),
    ...newShortCuts(before, after, diff),
  ];
}

function inventory(diff: FileDiff[], side: "before" | "after"): Inventory {
  const parts = diff.flatMap(({ path, oldPath = path, patch = "" }) => {
    const named = side === "before" ? oldPath : path;
    const language = languageOf(named);
    if (!language || (reachOf(named) === 0 && !/(?:^|\/)(?:conftest\.py|(?:spec|test)_helper\.rb)$/.test(named)))
      return [];
    return hunksOf(patch).map((hunk, index) =>
      inventoryOf((side === "before" ? linesBefore : linesAfter)(hunk), { path, language, hunk: index, top: hunk.top }),
    );
  });
  return {
    tests: parts.flatMap((part) => part.tests),
    assertions: parts.flatMap((part) => part.assertions),
    shortCuts: parts.flatMap((part) => part.shortCuts),
  };
}

function fileFindings({ path, oldPath = path, status, patch, blob }: FileDiff, diff: FileDiff[]): Finding[] {
  if (reachOf(path) < reachOf(oldPath)) {
    return [{ path, text: `Renamed from ${quoted([oldPath])}, so the test runner may no longer find it` }];
  }
  // GitHub sends no patch for a plain rename or an empty file either.
  if (patch !== undefined || reachOf(path) < 2 || status === "renamed") return [];
  if (blob === EMPTY_BLOB) return status === "modified" ? [{ path, text: "This test file is emptied" }] : [];
  const twin = (other: FileDiff) => other.blob === blob && other.status !== status && reachOf(other.path) === 2;
  if (blob !== undefined && status !== "modified" && diff.some(twin)) return [];
  return [{ path, text: `This test file is ${status === "removed" ? "deleted, and " : ""}too large to inspect` }];
}

/** What is on one side only: first within each file, then across files. */
function onlyIn<Item extends { path: string }>(side: Item[], other: Item[], keyOf: (item: Item) => string): Item[] {
  const inFile = (item: Item) => `${item.path}\n${keyOf(item)}`;
  return unmatched(unmatched(side, other, inFile), unmatched(other, side, inFile), keyOf);
}

/** Tests whose name is gone, and that no new test goes on from. */
function deletedTests(before: Test[], after: Test[]): Test[] {
  const gained = onlyIn(after, before, ({ name }) => name);
  const carried = new Set(gained.flatMap((test) => test.assertions));
  const neighbours = new Map(groupedByPath(gained));
  const lost = onlyIn(before, after, ({ name }) => name).filter(
    (test) => !test.assertions.some((one) => carried.has(one)),
  );
  return groupedByPath(lost).flatMap(([path, tests]) => {
    const candidates = neighbours.get(path) ?? [];
    const rewritten = candidates
      .flatMap((test) => test.assertions)
      .slice(0, MAX_COMPARED_ASSERTIONS)
      .map(wordsOf);
    const unseen = tests.filter((test) => test.assertions.length === 0);
    const seen = tests.filter((test) => test.assertions.length > 0);
    return [
      ...unmatched(unseen, candidates, ({ hunk }) => String(hunk)),
      ...seen.filter((test) => !test.assertions.map(wordsOf).some((old) => rewritten.some((now) => alike(old, now)))),
    ];
  });
}

const COMMON_WORD = /^(?:expect|assert\w*|to[A-Z]\w*|self|t|eq|to|await|Errorf|Fatalf|require|\w*[eE]qual)$/;
const wordsOf = (statement: string): Set<string> =>
  new Set(
    statement
      .replace(/^assert(?=[a-z])/, "")
      .match(/\w+/g)
      ?.filter((word) => !COMMON_WORD.test(word)),
  );

function alike(old: Set<string>, now: Set<string>): boolean {
  return [...old].filter((word) => now.has(word)).length * 2 > old.size;
}

/** An assertion may be reworded, but each file must keep as many, and as many exact ones. */
function lostAssertions(before: Inventory, after: Inventory): Finding[] {
  const key = ({ statement }: { statement: string }) => statement;
  const gained = new Map(groupedByPath(onlyIn(after.assertions, before.assertions, key)));
  const exact = (all: Inventory["assertions"]) => all.filter(({ statement }) => !WEAK_ASSERTION.test(statement)).length;
  return groupedByPath(onlyIn(before.assertions, after.assertions, key)).flatMap(([path, lost]) => {
    const added = gained.get(path) ?? [];
    const [fewer, weaker] = [lost.length - added.length, exact(lost) - exact(added)];
    if (fewer > 0) return [{ path, text: `${counted(fewer, "assertion")} removed, commented out or made trivial` }];
    return weaker > 0 ? [{ path, text: `${counted(weaker, "assertion")} weakened to accept almost any value` }] : [];
  });
}

function newShortCuts(before: Inventory, after: Inventory, diff: FileDiff[]): Finding[] {
  const old = new Set(before.tests.map(({ name }) => name));
  const inherited = new Set(after.tests.filter(({ name }) => old.has(name)).map(({ path }) => path));
  const hasTests = new Set(after.tests.map(({ path }) => path));
  const fresh = new Set(
    diff
      .filter(({ path, status }) => status === "added" && hasTests.has(path) && !inherited.has(path))
      .map(({ path }) => path),
  );
  return onlyIn(after.shortCuts, before.shortCuts, ({ found }) => found)
    .filter(({ path, kind, found }) => !(fresh.has(path) && (kind === "sometimes" || FINE_IN_NEW_TESTS.test(found))))
    .map(({ path, kind, found }) => ({ path, text: `The change ${SHORT_CUTS[kind]}: ${quoted([found])}` }));
}
