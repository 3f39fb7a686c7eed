import { describe, expect, test } from "vitest";
import { classifierOf } from "../../../src/core/proof/paths.ts";
import { splitChange } from "../../../src/core/proof/split.ts";

function split(path, base, head) {
  const status = base ? "modified" : "added";
  const { trees, tests, ...rest } = splitChange([
    { path, kind: classifierOf([])(path), status, texts: { base, head } },
  ]);
  const textIn = (tree) => tree.get(path).text ?? { base, head }[tree.get(path)];
  return {
    ...rest,
    changesTests: tests.length > 0,
    oldTests: textIn(trees.oldTests),
    newTests: textIn(trees.newTests),
  };
}

describe("Rust", () => {
  const file = (body, tests) =>
    `#![forbid(unsafe_code)]\nuse std::{fmt, io};\n// #[cfg(test)] {\nfn f<'a>(x: &'a str) -> char { ${body} }\n` +
    `#[allow(unused)]\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn t() { ${tests}; r#"\n}"#; '}'; }\n}\nfn last() {}\n`;
  const bare = (text) => text.replace(/\s+/g, "");

  test("a module of tests moves between the two versions of its file", () => {
    const { oldTests, newTests, ...rest } = split("src/lib.rs", file("'a'", "old()"), file("'b'", "new()"));
    expect(rest).toMatchObject({ changesSource: true, changesTests: true, inseparable: [] });
    expect([oldTests, newTests].map(bare)).toEqual([file("'b'", "old()"), file("'a'", "new()")].map(bare));
  });

  test("an edit within it is no change of the source", () => {
    expect(split("src/lib.rs", file("'a'", "old()"), file("'a'", "new()")).changesSource).toBe(false);
  });

  test("tests in a new file cannot be moved", () => {
    expect(split("src/new.rs", "", file("'a'", "t()"))).toMatchObject({ inseparable: ["src/new.rs"], newTests: "" });
  });
});

test("the test script in package.json goes with the tests", () => {
  const manifest = (main, test) => JSON.stringify({ main, scripts: { build: "tsc", test } });
  const { oldTests, changesSource } = split("package.json", manifest("a.js", "jest"), manifest("b.js", "jest -t one"));
  expect([changesSource, JSON.parse(oldTests)]).toEqual([true, JSON.parse(manifest("b.js", "jest"))]);
});

test.each([
  [
    "pyproject.toml",
    '[project]\nname = "a"\n',
    '[project]\nname = "a"\n\n[tool.pytest.ini_options]\naddopts = "-k one"\n',
  ],
  ["setup.cfg", "", "[tool:pytest]\r\naddopts = -k one"],
  ["Makefile", "all:\n\tcc a.c\ntest: all\n\t./a\n", "all:\n\tcc a.c\ntest: all\n\t./a -k one\n"],
])("a runner's settings in %s go with the tests", (path, base, head) => {
  const { oldTests, ...rest } = split(path, base, head);
  expect(rest).toMatchObject({ changesSource: false, changesTests: true });
  expect(oldTests).not.toContain("-k one");
});
