import { expect, test } from "vitest";
import { isLockFile, lockFileFlags, sourcesIn } from "../../../src/core/guards/lock-files.ts";
import { changedLines } from "../../../src/core/guards/patch.ts";

const adds = (path, line, before = "") =>
  lockFileFlags([{ path, status: "modified", patch: `@@ -5,1 +5,2 @@\n x\n+${line}` }], () => sourcesIn(before)).map(
    ({ text }) => text.replace("Now takes code from ", ""),
  );

test.each([
  ["package-lock.json", '"resolved": "https://Packages.example/a/-/a-1.tgz",', "the host packages.example."],
  ["package-lock.json", '"resolved": "https://usual.example@other.example/a.tgz",', "the host other.example."],
  ["package-lock.json", '"resolved": "git+ssh://git@git.example/x/y.git#1a2b",', "the git repository git.example/x/y."],
  ["web/yarn.lock", '  resolved "https://packages.example/a-1.tgz#9f"\r', "the host packages.example."],
  [
    "pnpm-lock.yaml",
    "resolution: {commit: 1a, repo: https://git.example/x/y, type: git}",
    "the git repository git.example/x/y.",
  ],
  ["bun.lock", '"y": ["y@github:x/y#1a2b", {}],', "the git repository github:x/y."],
  ["Cargo.lock", 'source = "git+https://git.example/x/y?rev=1a#1a2b"', "the git repository git.example/x/y."],
  ["uv.lock", 'source = { git = "https://git.example/x/y?rev=1a" }', "the git repository git.example/x/y."],
  ["poetry.lock", 'url = "https://packages.example/simple"', "the host packages.example."],
  ["Gemfile.lock", "  remote: https://git.example/x/y.git", "the git repository git.example/x/y."],
  ["mix.lock", '"y": {:git, "https://git.example/x/y.git", "1a2b", []},', "the git repository git.example/x/y."],
  ["composer.lock", '"url": "https://packages.example/y.zip",', "the host packages.example."],
])("%s is flagged when it gains %s", (path, line, source) => {
  expect(adds(path, line)).toEqual([source]);
  expect(adds(path, line, line)).toEqual([]);
});

test("a new package from a host that the file has, and a funding page, are not flagged", () => {
  const before = '"resolved": "https://packages.example/a-1.tgz"';
  expect(adds("package-lock.json", '"resolved": "https://packages.example/b-2.tgz"', before)).toEqual([]);
  expect(adds("package-lock.json", '"url": "https://funding.example/b"', before)).toEqual([]);
  expect(["src/block.json", "lock.ts", "docs/clock.yaml"].filter(isLockFile)).toEqual([]);
});

test("a patch's changed lines are counted in the old file", () => {
  expect(changedLines("@@ -2,4 +2,5 @@\n a\n-b\n+B\n+B\n c\n+new\n d\n@@ -20 +21,0 @@\n-z")).toEqual([3, 4.5, 20]);
});
