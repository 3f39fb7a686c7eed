import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_CHANGE_BYTES, MAX_FILE_BYTES, MAX_FILES } from "../../../src/core/guards/limits.ts";
import { refusalsOf } from "../../../src/core/guards/refusals.ts";
import { githubToken } from "./made-up.ts";

const file = (path, content = "text", mode = "100644") => ({
  path,
  mode,
  content: Buffer.from(content).toString("base64"),
});
const link = (path, target) => file(path, target, "120000");
const deleted = (path) => ({ path, mode: "deleted" });
const refused = (changes, rules = {}) =>
  refusalsOf(changes, { protect: [], unprotect: [], attributes: "", research: false, ...rules });

test("ordinary work is not refused", () => {
  const paths = [
    "src/a.ts",
    ".gitignore",
    "a..b/[id].tsx",
    "docs/é 1.md",
    "AGENTS.md",
    ".kiro/specs/a/tasks.md",
    "x/.github/a",
  ];
  expect(refused([...paths.map((path) => file(path)), deleted("old"), link("docs/l", "../src/a.ts")])).toEqual([]);
});

test("a refusal names the path, the cause and what to do", () => {
  expect(refused([file(".github/workflows/ci.yml")])).toEqual([
    "`.github/workflows/ci.yml` is protected, because it holds workflows and Ralph's settings. Leave it as it is.",
  ]);
});

test.each([
  ".github",
  ".GitHub/ralph.yml",
  ".github./workflows/a.yml",
  ".git\u200chub/a",
  "docs/CODEOWNERS",
  "app/.claude/settings.json",
  ".codex/config.toml",
  ".gemini/settings.json",
  ".kiro/hooks/a.json",
  "opencode.json",
  ".mcp.json",
  ".vscode/mcp.json",
  ".husky/pre-commit",
  ".gitmodules",
])("%s can be neither written nor deleted", (path) => {
  expect([...refused([file(path)]), ...refused([deleted(path)])]).toEqual(
    Array(2).fill(expect.stringContaining("is protected")),
  );
});

test.each([
  ...["../a", "a/../../b", "/etc/a", "C:\\a", "a\\..\\b"].map((path) => [path, "leaves the repository"]),
  ...[
    ".git",
    "a/.GIT/config",
    ".git /a",
    ".git./a",
    "GIT~1/a",
    ".g\u200cit/a",
    ".git::$INDEX_ALLOCATION/a",
    "a\\.git\\b",
  ].map((path) => [path, "Git's own folder"]),
  ...["", "a//b", "./a", "a/"].map((path) => [path, "not a plain relative path"]),
  [".Wiggum/ralph/status.txt", "state files"],
  ["a/".repeat(101) + "a", "100 folders deep"],
  ["a\nb", "control character"],
  ["é".repeat(128), "name over 255 bytes"],
  ["a/".repeat(2048) + "a", "longer than 4095 bytes"],
])("a bad path is refused even when all is unprotected (%#)", (path, cause) => {
  expect(refused([file(path)], { unprotect: ["**"] })).toEqual([expect.stringContaining(cause)]);
});

test.each(["db/**", "db", "/db/", "./db", "*.sql", "DB/*/?.sql", "**/*.{sql,rb}", "db/**/[0-9].[!x]ql"])(
  "`protect: [%s]` covers a file",
  (glob) => {
    expect(refused([file("db/.old/1.sql"), file("src/a.ts")], { protect: [glob] })).toEqual([
      expect.stringContaining("`db/.old/1.sql` is protected, because `protect` lists it"),
    ]);
  },
);

test("`unprotect` frees only what it names", () => {
  const changes = [file(".github/dependabot.yml"), file(".github/ralph.yml")];
  expect(refused(changes, { unprotect: [".github/dependabot.yml"] })).toEqual([expect.stringContaining("ralph.yml")]);
});

test.each([
  [[file("a"), deleted("a")], "twice"],
  [[file("a.md"), file("A.md")], "same file"],
  [[file("é"), file("e\u0301")], "same file"],
  [[link("a", "b"), file("A/c")], "needs a folder"],
  [[link("a", "/etc/passwd")], "leads out"],
  [[link("a/b", "../../c")], "leads out"],
  [[link("a/b", ".."), link("c", "a/b/..")], "leads out"],
  [[link("a", "a")], "or nowhere"],
  [[link("a", ".git/config")], "link to a protected path"],
  [[link("a", ".github")], "link to a protected path"],
  [[{ path: "a", mode: "100644", content: "!" }], "not valid base64"],
])("a change set that no checkout could trust is refused (%#)", (changes, cause) => {
  expect(refused(changes)).toEqual([expect.stringContaining(cause)]);
});

test("a file may become a folder, or change its letter case", () => {
  expect(refused([deleted("a"), file("a/b"), deleted("readme.md"), file("README.md")])).toEqual([]);
});

test("paths that belong in LFS are refused, and the last rule wins", () => {
  const attributes = "\ufeff*.psd filter=lfs -text\r\n# *.ts filter=lfs\r\nsmall/*.psd\t-filter\r\n*.psd diff\r\n";
  const changes = [file("art/a.PSD"), file("small/b.psd"), file("a.ts"), deleted("c.psd")];
  expect(refused(changes, { attributes })).toEqual([expect.stringContaining("`art/a.PSD` belongs in Git LFS")]);
  expect(refused([file("a", "version https://git-lfs.github.com/spec/v1\n")])).toEqual([
    expect.stringContaining("LFS"),
  ]);
});

test("a secret is refused by its kind, and never repeated", () => {
  const token = githubToken();
  const refusals = refused([
    file(".env", `T=${token}`),
    file("a.ps1", Buffer.from(`\ufeff${token}`, "utf16le")),
    file(token),
  ]);
  expect(refusals).toEqual(Array(3).fill(expect.stringContaining("a GitHub token")));
  expect(refusals.join()).not.toContain(token);
});

test("each size limit holds exactly", () => {
  const many = (count) => Array.from({ length: count }, (_, index) => deleted(`f${index}`));
  const sized = (path, bytes) => file(path, Buffer.alloc(bytes));
  expect(refused(many(MAX_FILES))).toEqual([]);
  expect(refused(many(MAX_FILES + 1))).toEqual([expect.stringContaining("1001 files")]);
  expect(refused([sized("a", MAX_FILE_BYTES), sized("b", MAX_FILE_BYTES + 1)])).toEqual([
    "`b` is over the limit of 10 MB for one file.",
  ]);
  expect(refused([sized("a", 1), sized("b", MAX_CHANGE_BYTES)])).toEqual([
    "The change is over the limit of 25 MB; its largest file is `b`.",
  ]);
});

test("a flood of refusals is counted", () => {
  const refusals = refused(Array.from({ length: 50 }, (_, index) => file(`.github/${index}`)));
  expect(refusals.slice(20)).toEqual(["More files are refused: 30 besides these."]);
});

test("a researcher writes documents, specs and task lists, and nothing else", () => {
  const documents = ["README.md", ".kiro/specs/a/tasks.md", "prd.json", "docs/flow.svg"].map((path) => file(path));
  const code = [
    file("src/a.ts"),
    file("docs/conf.py"),
    file("requirements.txt"),
    file("package.json"),
    deleted("a.go"),
  ];
  expect(refused(documents, { research: true })).toEqual([]);
  expect(refused(code, { research: true })).toEqual(Array(5).fill(expect.stringContaining("is not a document")));
});

test("no accepted path leaves the tree or enters .git, whatever the settings", () => {
  const unit = fc.constantFrom("/", "\\", ".", "..", ".git", ".GIT", "a", " ", "*", "[", "{", "(", "!", "\u200c");
  const text = fc.string({ unit, maxLength: 6 });
  const holds = fc.property(text, text, text, (path, target, glob) => {
    const rules = { protect: [glob], unprotect: [glob], attributes: `${glob} filter=lfs` };
    if (refused([link(path, target)], rules).length === 0)
      expect(path).not.toMatch(/^\/|(?:^|\/)(?:\.\.|\.git)(?:\/|$)/i);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("only a secret that the change adds is refused", () => {
  const [old, fresh] = [githubToken(), `npm_${githubToken().slice(4)}`];
  const rules = { secretsBefore: (path) => (path === "src/a.ts" ? [old] : undefined) };
  const others = Array.from({ length: 50 }, (_, n) => deleted(`src/other${n}.ts`));

  expect(refused([file("src/a.ts", `edit\n  ${old}`)], rules)).toEqual([]);
  expect(refused([...others, deleted("src/a.ts"), file("lib/a.ts", old)], rules)).toEqual([]);
  expect(refused([file("src/a.ts", `${old}\n${fresh}`)], rules)).toEqual([expect.stringContaining("an npm token")]);
  expect(refused([file("src/a.ts", `${old}\n${old}`)], rules)).toHaveLength(1);
  expect(refused([file("src/copy.ts", old)], rules)).toHaveLength(1);
});

test("only a local host takes a submodule's move or a pointer into LFS", () => {
  const changes = [
    { path: "lib", mode: "160000", commit: "1".repeat(40) },
    file("a.psd", "version https://git-lfs.github.com/spec/v1\n"),
  ];
  expect(refused(changes)).toEqual([expect.stringContaining("is a submodule"), expect.stringContaining("LFS")]);
  expect(refused(changes, { local: true, attributes: "*.psd filter=lfs" })).toEqual([]);
});
