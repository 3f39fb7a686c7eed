import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { mergeLines } from "../../../src/core/text/merge-lines.ts";

/** Each character is a line. */
const lines = (letters) => letters?.replace(/./g, "$&\n");

test.each([
  ["changes with a line between them", "abc", "Abc", "abC", "AbC"],
  ["an addition at each end", "ab", "1ab", "ab2", "1ab2"],
  ["a removal beside a kept line", "abcde", "acde", "abcE", "acE"],
  ["the same change on both sides, once", "abcde", "aBcde", "aBcdE", "aBcdE"],
  ["no changes to one line", "abc", "a1c", "a2c", undefined],
  ["no changes to adjacent lines", "abcd", "aBcd", "abCd", undefined],
  ["no additions in one place", "ab", "a1b", "a2b", undefined],
  ["no change inside what the other side removes", "abcde", "ae", "abCde", undefined],
  ["no removal of a repeated line that the other side may have removed too", "a}__b", "a_b", "a}_b", undefined],
  ["no additions to an empty file", "", "a", "b", undefined],
])("merges %s", (_name, base, ours, theirs, merged) => {
  expect(mergeLines(lines(base), lines(ours), lines(theirs), 100)).toBe(lines(merged));
  expect(mergeLines(lines(base), lines(theirs), lines(ours), 100)).toBe(lines(merged));
});

test("keeps each line's ending, and the lack of a last one", () => {
  expect(mergeLines("a\r\nb\nc\r\n", "A\r\nb\nc\r\n", "a\r\nb\nc", 100)).toBe("A\r\nb\nc");
});

test("gives up on a side with more edits than it may look for", () => {
  const texts = ["abcde", "ABcde", "abcdE"].map(lines);

  expect([mergeLines(...texts, 4), mergeLines(...texts, 3)]).toEqual([lines("ABcdE"), undefined]);
});

function mergedByGit(texts) {
  const cwd = mkdtempSync(join(tmpdir(), "ralph-merge-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(cwd, name), text);
  const { status, stdout } = spawnSync("git", ["merge-file", "-p", "ours", "base", "theirs"], { cwd });
  return status === 0 ? stdout.toString() : undefined;
}

const edit = fc.record({ at: fc.nat(30), removed: fc.nat(2), added: fc.nat(2) });
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
const cases = fc.record({ length: fc.integer({ min: 0, max: 30 }), ours: edits, theirs: edits, salt: fc.nat() });

/** Three versions of a file, in which `lineOf` makes each line from a number that no other line has. */
function versions({ length, ours, theirs, salt }, lineOf) {
  let next = salt;
  const fresh = (count) => Array.from({ length: count }, () => lineOf(next++));
  const base = fresh(length);
  const edited = (all) =>
    all.reduce((text, { at, removed, added }) => text.toSpliced(at, removed, ...fresh(added)), base).join("");
  return { base: base.join(""), ours: edited(ours), theirs: edited(theirs) };
}

test("where no line is repeated, it merges and conflicts exactly as git does", () => {
  const outcomes = fc.sample(cases, { seed: 1, numRuns: 80 }).map((one) => {
    const texts = versions(one, (n) => `line ${n}${n % 5 ? "\n" : "\r\n"}`);
    const merged = mergeLines(texts.base, texts.ours, texts.theirs, 100);
    expect(merged, JSON.stringify(texts)).toBe(mergedByGit(texts));
    return merged === undefined;
  });

  expect(new Set(outcomes).size).toBe(2);
});

test("among repeated lines, whatever it merges is what git makes", () => {
  const merges = fc.sample(cases, { seed: 2, numRuns: 200 }).filter((one) => {
    const texts = versions(one, (n) => ["\n", "}\n", "\n", `line ${n}\n`][Math.imul(n, 0x9e3779b1) >>> 30]);
    const merged = mergeLines(texts.base, texts.ours, texts.theirs, 100);
    if (merged !== undefined) expect(merged, JSON.stringify(texts)).toBe(mergedByGit(texts));
    return merged !== undefined;
  });

  expect(merges.length).toBeGreaterThan(50);
});
