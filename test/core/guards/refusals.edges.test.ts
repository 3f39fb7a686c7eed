import { describe, expect, test } from "vitest";
import { MAX_CHANGE_BYTES, MAX_FOLDER_DEPTH, MAX_REFUSALS } from "../../../src/core/guards/limits.ts";
import { refusalsOf } from "../../../src/core/guards/refusals.ts";
import { githubToken } from "./made-up.ts";

const file = (path, text = "text", mode = "100644") => ({ path, mode, content: Buffer.from(text).toString("base64") });
const link = (path, target) => file(path, target, "120000");
const refused = (changes, rules = {}) =>
  refusalsOf(changes, { protect: [], unprotect: [], attributes: "", research: false, ...rules });
const because = (cause) => [expect.stringContaining(cause)];

describe("a path", () => {
  test.each([
    ["255 bytes in a name", `a/${"n".repeat(255)}`],
    ["4,095 bytes in all", `${"n".repeat(63)}/`.repeat(63) + "n".repeat(63)],
    ["the greatest depth", `${"a/".repeat(MAX_FOLDER_DEPTH)}a`],
    ["a colon", "docs/a:b.md"],
    ["a name that only resembles Git's folder", "legit~1/git~1x/.git.d/a"],
    ["a folder of submodule fixtures", "test/.gitmodules"],
  ])("with %s is accepted", (_name, path) => {
    expect(refused([file(path)])).toEqual([]);
  });

  test.each([
    ["one long name among short ones", `a/${"n".repeat(256)}/b`, "name over 255 bytes"],
    ["a parent that Windows reads without its space", "a/.. /b", "leaves the repository"],
    ["several dots and spaces after .git", ".git. ./config", "Git's own folder"],
    ["a dot and a stream after .git", ".git.:stream/config", "Git's own folder"],
    ["a later short name of .git", "GIT~12/config", "Git's own folder"],
  ])("with %s is refused", (_name, path, cause) => {
    expect(refused([file(path)])).toEqual(because(cause));
  });

  test("cannot end the code span that names it", () => {
    expect(refused([file("a`@all\n")])).toEqual(["`a?@all?` has a control character in its name."]);
  });
});

test.each([
  [".kiro/settings/a.json", "configures an agent"],
  ["app/.kiro/agents/a.json", "configures an agent"],
  ["CODEOWNERS", "says who must review"],
  ["mcp_config.json", "configures MCP servers"],
  ["lefthook.yml", "sets up Git hooks"],
  [".gitmodules", "says where submodules come from"],
])("%s is protected because it %s", (path, why) => {
  expect(refused([file(path)])).toEqual(because(why));
});

describe("a link", () => {
  test.each(["./../a", ".//../a", "b/./../../a", "~/a", "C:/a", "\\a", "", "a/".repeat(2048)])(
    "out of the tree is refused, however it is spelled (%#)",
    (target) => expect(refused([link("l", target)])).toEqual(because("leads out")),
  );

  test.each(["./.github", "a//../.github"])("to %s is a link to a protected path", (target) => {
    expect(refused([link("l", target)])).toEqual(because("link to a protected path"));
  });

  test.each([".", "./a", "a//b/", "docs/a:b"])("to %s is accepted", (target) => {
    expect(refused([link("l", target)])).toEqual([]);
  });

  test("does not follow the text of an ordinary file", () => {
    expect(refused([link("l", "a"), file("a", "/etc/passwd")])).toEqual([]);
  });

  test("may pass through as many links as Linux follows", () => {
    const chain = (length) => Array.from({ length }, (_, n) => link(`l${n}`, `l${n + 1}`));

    expect(refused(chain(40))).toEqual([]);
    expect(refused(chain(41))).toEqual(because("`l0` is a link"));
  });
});

test.each([
  ["v[1-3].sql", ["v1.sql", "v2.sql", "v3.sql"], ["v0.sql", "v4.sql"]],
  ["v[15x-z].sql", ["v1.sql", "v5.sql", "vy.sql"], ["v3.sql"]],
  ["v[!1].sql", ["v2.sql"], ["v1.sql"]],
  ["[id].tsx", ["[id].tsx"], ["a.tsx"]],
  ["a[[:space:]]b", ["a b"], ["a-b"]],
  [String.raw`a\*`, ["a*"], ["ab"]],
  [" db/keys ", ["db/keys/a"], ["app/db/keys/a"]],
  ["keys/", ["keys/a", "app/keys/a"], ["keystore/a"]],
  ["/", [], ["a"]],
])("`protect: [%s]` covers %j and not %j", (glob, covered, free) => {
  const isRefused = (path) => refused([file(path)], { protect: [glob] }).length > 0;

  expect([...covered, ...free].filter(isRefused)).toEqual(covered);
});

test.each([
  ['"big art/*" filter=lfs', "big art/a.png", true],
  ["  *.png   -text  filter=lfs", "a.png", true],
  ["*.md text\r*.png filter=lfs", "a.png", true],
  ["*.png filter=lfs\n*.png !filter", "a.png", false],
  ["*.png filter=lfs\n*.png filter", "a.png", false],
  ["*.png filter=lfs\n*.png myfilter=x filters", "a.png", true],
  ["*.png filter=crypt", "a.png", false],
  ["#a.png filter=lfs", "#a.png", false],
])("with the attributes %j, %s belongs in LFS: %s", (attributes, path, inLfs) => {
  expect(refused([file(path)], { attributes })).toEqual(inLfs ? because("LFS") : []);
});

test("a secret is found in UTF-16 of either byte order", () => {
  const bigEndian = Buffer.from(`\ufeff${githubToken()}`, "utf16le").swap16();

  expect(refused([file("a.ps1", bigEndian)])).toEqual(because("a GitHub token"));
});

test("a researcher cannot pass code off as a document", () => {
  const code = ["a.md.js", "prd.json.js", "myplan.json", "docs/a.svg.js", "mydocs/a.json", "a/requirements-dev.txt"];
  const documents = ["a/task.yml", "plan.yaml", "doc/a.jpg", "a/spec/b/c.yml", "specs/a.yaml", "my-requirements.txt"];
  const isRefused = (path) => refused([file(path)], { research: true }).length > 0;

  expect([...code, ...documents].filter(isRefused)).toEqual(code);
  expect(refused([link("notes.md", "src/a.ts")], { research: true })).toEqual(because("is not a document"));
});

test("a change over the size limit names its largest file, wherever that stands", () => {
  const large = { path: "b", mode: "100644", content: "A".repeat(MAX_CHANGE_BYTES * 2) };

  expect(refused([file("a"), large, file("c")])).toEqual(because("largest file is `b`"));
});

test("as many refusals as are shown leave none to count", () => {
  expect(refused(Array.from({ length: MAX_REFUSALS }, (_, n) => file(`.github/${n}`)))).toHaveLength(MAX_REFUSALS);
});
