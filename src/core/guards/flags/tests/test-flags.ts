import type { FileDiff } from "../../../formats/change.ts";
import { type Bypass, type Inventory, inventoryOf } from "./inventory.ts";
import { discoveryLevel, type Language, languageOf, LANGUAGES, TEST_SETUP } from "../languages.ts";
import { lossesOf, newTestsOf } from "./losses.ts";
import { hunksOf, linesAfter, linesBefore, onlyIn } from "../../patch.ts";
import { FINE_IN_NEW_TESTS, BYPASSES, NAMED_SKIP, type Row } from "./patterns.ts";
import { type Flag, quoted } from "../wording.ts";

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
const MAX_NAMED_SKIPS = 100;

/** Compares all tests before with all tests after, across files, so that what only moved is not flagged. */
export function testFlags(diff: FileDiff[]): Flag[] {
  const before = inventory(diff, "before");
  const after = inventory(diff, "after");
  return [
    ...diff.flatMap(fileFlags),
    ...unreadDeletions(diff, before),
    ...lossesOf(before, after),
    ...newBypasses(before, after, diff),
  ];
}

function inventory(diff: FileDiff[], side: "before" | "after"): Inventory {
  const rows = namedSkips(diff);
  const linesOf = side === "before" ? linesBefore : linesAfter;
  const parts = diff.flatMap(({ path, oldPath = path, patch = "" }) => {
    const named = side === "before" ? oldPath : path;
    const language = languageOf(named);
    if (!language || (discoveryLevel(named) === 0 && !TEST_SETUP.test(named))) return [];
    return hunksOf(patch).map((hunk, index) =>
      inventoryOf(linesOf(hunk), { path, language, hunk: index, top: hunk.top, rows }),
    );
  });
  return {
    tests: parts.flatMap((part) => part.tests),
    assertions: parts.flatMap((part) => part.assertions),
    bypasses: parts.flatMap((part) => part.bypasses),
  };
}

function namedSkips(diff: FileDiff[]): Row[] {
  const names = diff.flatMap(({ patch = "" }) => [...patch.matchAll(NAMED_SKIP)].map(([, name]) => name));
  const distinct = [...new Set(names)].slice(0, MAX_NAMED_SKIPS).join("|");
  return distinct ? [["sometimes", new RegExp(String.raw`(?<=@|marks=|pytestmark = \[?)(?:${distinct})\b`, "g")]] : [];
}

function fileFlags({ path, oldPath = path, status, patch, blob }: FileDiff): Flag[] {
  const language: Language = LANGUAGES[languageOf(path) ?? "javascript"];
  if (discoveryLevel(path) < Math.min(discoveryLevel(oldPath), language.anyName ? 1 : 2)) {
    return [{ path, text: `Renamed from ${quoted([oldPath])}, so the test runner may no longer find it` }];
  }
  // GitHub sends no patch for a plain rename or an empty file either.
  if (patch !== undefined || discoveryLevel(path) < 2 || status === "renamed") return [];
  if (blob === EMPTY_BLOB) return status === "modified" ? [{ path, text: "This test file is emptied" }] : [];
  return [{ path, text: `This test file is ${status === "removed" ? "deleted, and " : ""}too large to inspect` }];
}

/** A test file in a style that no pattern knows is deleted, unless most of its lines turn up in another. */
function unreadDeletions(diff: FileDiff[], before: Inventory): Flag[] {
  const read = new Set([...before.tests, ...before.assertions].map(({ path }) => path));
  const linesOf = ({ patch = "" }: FileDiff) =>
    hunksOf(patch).flatMap(({ lines }) => lines.map(({ text }) => text.trim()));
  const files = diff.filter(({ path }) => discoveryLevel(path) === 2);
  const kept = new Set(files.filter(({ status }) => status !== "removed").flatMap(linesOf));
  return files
    .filter(({ path, status }) => status === "removed" && !read.has(path))
    .filter((file) => linesOf(file).filter((line) => !kept.has(line)).length * 2 > linesOf(file).length)
    .map(({ path }) => ({ path, text: "This test file is deleted" }));
}

/** A new test may skip itself under a condition, and the like, since it takes nothing away from the old ones. */
function newBypasses(before: Inventory, after: Inventory, diff: FileDiff[]): Flag[] {
  const newTests = newTestsOf(before, after);
  const inherited = new Set(after.tests.filter((test) => !newTests.has(test)).map(({ path }) => path));
  const created = diff.filter(({ status }) => status === "added").map(({ path }) => path);
  const newFiles = new Set(created.filter((path) => !inherited.has(path) && !TEST_SETUP.test(path)));
  const inNewTest = ({ path, tests = [] }: Bypass) =>
    newFiles.has(path) || (tests.length > 0 && tests.every((test) => newTests.has(test)));
  const suspect = after.bypasses.filter((bypass) => !(FINE_IN_NEW_TESTS.includes(bypass.kind) && inNewTest(bypass)));
  return onlyIn(suspect, before.bypasses, ({ kind, found }) => (kind === "sometimes" ? kind : found)).map(
    ({ path, kind, found }) => ({
      path,
      text: `The change ${BYPASSES[kind]}: ${quoted([found])}`,
    }),
  );
}
