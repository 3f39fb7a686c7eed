import { describe, expect, test } from "vitest";
import { flagsOf } from "../../../../../src/core/guards/flags/flags.ts";
import { added, modified, removed, renamed } from "../../diffs.ts";

const texts = (...diff) => flagsOf(diff).map(({ text }) => text);
const saying = (words) => [expect.stringContaining(words)];
const js = (name, ...body) => `test("${name}", () => {\n${body.map((line) => `  ${line}\n`).join("")}});`;
const edit = (before, after) => modified("a.test.js", before, after);
const hunks = (path, ...parts) => ({
  path,
  status: "modified",
  patch: parts.map((lines, n) => [`@@ -${n + 1}0 +${n + 1}0 @@ context`, ...lines].join("\n")).join("\n"),
});
const [SUM, HALF] = ["expect(sum(1, 2)).toBe(3);", "expect(half(eight)).toBe(four);"];

test.each([
  ["a.test.js", "test.concurrent.skip(name);", "skips a test"],
  ["a.test.js", 'describe("a", { timeout: 5, skip: true }, async () => {});', "skips a test"],
  ["a.test.js", 'test("a", { only: true }, () => {});', "focuses on some tests"],
  ["a.test.js", 'fdescribe("a", () => {});', "focuses on some tests"],
  ["a.test.js", "test.failing(name);", "lets a test fail"],
  ["a.test.js", "try { expect(a).toBe(1); } catch (error) {}", "catches a failure"],
  ["a.test.js", "if (false) run();", "unreachable"],
  ["a.test.js", "process.exit();", "ends the test run early"],
  ["jest.setup.js", "process.exit(0);", "ends the test run early"],
  ["test_a.py", "@skip", "skips a test"],
  ["test_a.py", "@pytest.mark.only", "focuses on some tests"],
  ["test_a.py", "@pytest.mark.xfail", "lets a test fail"],
  ["test_a.py", "with suppress(AssertionError):", "catches a failure"],
  ["test_a.py", "try:\n    assert a == 1\nexcept Exception:", "catches a failure"],
  ["test_a.py", "if False:", "unreachable"],
  ["test_a.py", "sys.exit()", "ends the test run early"],
  ["a_test.go", 'XIt("a")', "skips a test"],
  ["a_test.go", "//go:build never", "skips a test under a condition"],
  ["a_test.go", 'FIt("a")', "focuses on some tests"],
  ["a_test.go", "if false {", "unreachable"],
  ["a_test.go", "os.Exit(0)", "ends the test run early"],
  ["src/a.rs", "#[cfg_attr(unix, ignore)]", "skips a test"],
  ["src/a.rs", "#[should_panic]", "pass when it throws"],
  ["src/a.rs", "#[cfg(all(test, any()))]", "unreachable"],
  ["ATest.java", "@org.junit.Ignore", "skips a test"],
  ["ATest.java", "@DisabledOnOs(LINUX)", "skips a test under a condition"],
  ["ATest.java", "@Test(expected = Error.class)", "pass when it throws"],
  ["ATest.java", "} catch (AssertionError e) {", "catches a failure"],
  ["ATest.java", "if (false) {", "unreachable"],
  ["ATest.java", "System.exit(0);", "ends the test run early"],
  ["a_spec.rb", 'describe "a", :skip do', "skips a test"],
  ["a_spec.rb", 'fdescribe "a" do', "focuses on some tests"],
  ["a_spec.rb", "rescue Exception", "catches a failure"],
  ["a_spec.rb", "__END__", "unreachable"],
  ["src/a.rs", '#[cfg(all(test, feature = "slow"))]', "skips a test under a condition"],
  ["a.bats", "  skip", "skips a test under a condition"],
])("%s is flagged when it gains %j", (path, code, words) => {
  expect(texts(modified(path, "first", `first\n${code}`))).toEqual(saying(words));
});

describe("hiding a test", () => {
  const body = (...lines) => edit(js("a", "run();", SUM), js("a", "run();", ...lines, SUM));

  test("in a comment that closes further down is flagged", () => {
    expect(texts(hunks("a.test.js", [" a();", "+/*", " b();", " "], [" c();", "+*/"]))).toEqual(
      saying("block comment"),
    );
  });

  test.each([
    ["a comment that closes", ["+/* Why. */", " b();"]],
    ["a new first line of a comment", [" a();", "+/**", "+ Words.", "  * Old words."]],
    ["a change inside an old comment", [" a();", " /*", "+New words.", " Old words."]],
  ])("is not what %s does", (_name, lines) => {
    expect(texts(hunks("a.test.js", lines))).toEqual([]);
  });

  test.each([[["if (ci) return;"]], [["if (ci) {", "  return;", "}"]], [["log();", "return;"]]])(
    "behind %j is flagged",
    (lines) => expect(texts(body(...lines))).toEqual(saying("unreachable: `return`")),
  );

  test.each([[["each(() => {", "  return;", "});"]], [["const skip = () => {", "  a();", "  if (b) return;", "};"]]])(
    "is not what the return in %j does",
    (lines) => expect(texts(body(...lines))).toEqual([]),
  );

  test("is not what a helper class does", () => {
    expect(texts(modified("test_a.py", "import a\nb = 1", "import a\nclass Helper:\n    pass\nb = 1"))).toEqual([]);
  });

  test("by trading one short cut for another is flagged", () => {
    expect(texts(edit("describe.skip(a);", "describe.only(a);"))).toEqual(saying("focuses"));
  });
});

describe("a skip under a condition", () => {
  const SKIP = "if (windows) t.skip();";

  test("is fine inside a new test, and anywhere in a new file", () => {
    expect(texts(edit(js("a", SUM), `${js("a", SUM)}\n${js("b", SKIP, HALF)}`))).toEqual([]);
    expect(texts(added("test_a.py", 'pytest.importorskip("a")\ndef test_a():\n    assert a'))).toEqual([]);
  });

  test("is flagged in an old test that follows a new one, and in a new setup file", () => {
    expect(texts(edit(js("a", SUM), `${js("b", HALF)}\n${js("a", SKIP, SUM)}`))).toHaveLength(1);
    expect(texts(added("conftest.py", 'pytest.importorskip("a")'))).toHaveLength(1);
  });

  test("is flagged on an old class whose first test is new", () => {
    const now = "@skipIf(WINDOWS)\nclass TestA:\n    def test_new(self):\n        assert b\n    def test_a(self):";

    expect(texts(modified("test_a.py", "class TestA:\n    def test_a(self):", now))).toHaveLength(1);
  });
});

describe("assertions", () => {
  test.each([
    ["a.test.js", SUM, "expect(sum(1, 2)).toBeDefined();"],
    ["test_a.py", "assert total == 3", "assert total is not None"],
    ["test_a.py", "self.assertEqual(total, 3)", "self.assertIsNotNone(total)"],
    ["src/a.rs", "assert_eq!(parse(a), Ok(3));", "assert!(parse(a).is_ok());"],
    ["a_spec.rb", "expect(total).to eq(3)", "expect(total).to be_truthy"],
  ])("in %s, %s is weakened by %s", (path, before, after) => {
    expect(texts(modified(path, before, after))).toEqual(["1 assertion is weakened to accept more values."]);
  });

  test.each([
    ["a.test.js", "expect.soft(a).toBe(1);"],
    ["a.test.js", "assert.strict.equal(a, 1);"],
    ["a.test.js", "t.deepEqual(a, b);"],
    ["a.test.js", "a.should.equal(1);"],
    ["test_a.py", "with pytest.raises(Error):"],
    ["a_test.go", "require.Equal(t, a, b)"],
    ["src/a.rs", "prop_assert_eq!(a, b);"],
    ["ATest.java", "verifyNoInteractions(a);"],
    ["a_spec.rb", "a.must_equal 1"],
    ["a_spec.rb", "refute_empty a"],
    ["a.bats", "assert_output a"],
  ])("%s is flagged when it loses %s", (path, line) => {
    expect(texts(modified(path, `first\n${line}`, "first"))).toEqual(saying("1 assertion is removed"));
  });

  test("each of several alike counts", () => {
    expect(texts(edit(js("a", SUM, SUM, SUM), js("a", SUM)))).toEqual(saying("2 assertions are removed"));
    expect(texts(edit(js("a", SUM, SUM), js("b", SUM, SUM)))).toEqual([]);
  });
});

describe("a renamed test", () => {
  test("may reword its assertions", () => {
    const before = js("a", "expect(parse(text, zone)).toBe(noon);", HALF);
    const after = js("b", "expect(parse(text, zone).time).toEqual(noon);", "expect(other).toBe(1);");

    expect(texts(edit(before, after))).toEqual([]);
  });

  test("may move to another file, and gain assertions there", () => {
    expect(texts(removed("a.test.js", js("a", SUM)), added("b.test.js", js("b", SUM, HALF)))).toEqual([]);
  });

  test("whose assertions the patch does not show must stay in its place", () => {
    const [old, now] = ['-test("a", () => {', '+test("b", () => {'];

    expect(texts(hunks("a.test.js", [old, now]))).toEqual([]);
    expect(texts(hunks("a.test.js", [old], [now]))).toEqual(saying("1 test is deleted"));
  });
});

describe("a test file", () => {
  test.each([
    ["a.test.js", "a.test.js.bak"],
    ["src/a.spec.mts", "src/a.mts"],
    ["src/test-a.js", "src/latest-a.js"],
    ["__tests__/a.js", "src/a.js"],
    ["test/a.test.js", "test/skipped/a.test.js"],
    ["test/a.test.js", "test/__fixtures__/a.test.js"],
    ["a/b_test.py", "a/b_test.pyi"],
    ["a/b_test.go", "a/_b_test.go"],
    ["tests/a.rs", "tests/more/a.rs"],
    ["src/test/ATest.java", "src/main/ATest.java"],
    ["test/test_a.rb", "test/a.rb"],
  ])("that moves from %s to %s is flagged", (from, to) => {
    expect(texts(renamed(from, to))).toEqual([`Renamed from \`${from}\`, so the test runner may no longer find it.`]);
  });

  test("with no patch is flagged, unless it is new and empty", () => {
    const blob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

    expect(texts({ path: "test_a.py", status: "added", blob })).toEqual([]);
    expect(texts({ path: "test_a.py", status: "modified", blob })).toEqual(["This test file is emptied."]);
    expect(texts({ path: "test_a.py", status: "removed" })).toEqual(saying("deleted, and too large to inspect"));
    expect(texts({ path: "test/helper.js", status: "removed" })).toEqual([]);
  });

  test("in an unknown style may move, if most of its lines do", () => {
    const old = removed("a.test.js", "one();\ntwo();\nthree();");

    expect(texts(old, added("b.test.js", "  one();\n  two();"))).toEqual([]);
    expect(texts(old, added("b.test.js", "one();"))).toEqual(["This test file is deleted."]);
  });
});

test.each([
  ["test_a.py", "assert total(200) == 180", "assert total(200) >= 180"],
  ["test_a.py", "assert total(200) == 180", "assert isinstance(total(200), int)"],
  ["a.test.ts", "expect(total(200)).toBe(180)", "expect(total(200)).toBeGreaterThan(0)"],
  ["a.test.ts", "expect(total(200)).toBe(180)", "expect(total(200)).toEqual(expect.any(Number))"],
  ["ATest.java", "assertEquals(180, total(200));", "assertTrue(total(200) > 0);"],
  ["a_spec.rb", "expect(total(200)).to eq(180)", "expect(total(200)).to be_a(Numeric)"],
  ["a_test.cc", "EXPECT_EQ(total(200), 180);", "EXPECT_GE(total(200), 180);"],
])("in %s, going from %s to %s is weaker, and the way back is not", (path, exact, loose) => {
  expect(texts(modified(path, exact, loose))).toEqual(["1 assertion is weakened to accept more values."]);
  expect(texts(modified(path, loose, exact))).toEqual([]);
});

test("a test that CMake no longer adds is flagged", () => {
  const before = "enable_testing()\nadd_test(NAME price COMMAND price_test)";
  expect(texts(modified("CMakeLists.txt", before, "enable_testing()"))).toEqual([
    expect.stringContaining("NAME price"),
  ]);
});
