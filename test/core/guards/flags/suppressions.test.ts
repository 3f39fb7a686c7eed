import { describe, expect, test } from "vitest";
import { flagsOf, remarksOn } from "../../../../src/core/guards/flags/flags.ts";
import { added, modified, removed } from "../diffs.ts";

const CODE = "save(file)";
const around = (text) => `open(file)\n${text}\nclose(file)`;
const edit = (path, from, to) => modified(path, around(from), around(to));
const texts = (...diff) => flagsOf(diff).map(({ text }) => text);
const ON_OLD = [expect.stringContaining("suppressed on code that was already there")];

describe.each([
  ["a.js", "// eslint-disable-next-line no-undef\n§"],
  ["a.js", "§ // eslint-disable-line"],
  ["a.jsx", "{/* biome-ignore lint/a11y: later */}\n§"],
  ["a.js", "/* eslint-disable no-undef */\n§\n/* eslint-enable no-undef */"],
  ["a.js", "/* c8 ignore next */\n§"],
  ["a.js", "/* v8 ignore start */\n§\n/* v8 ignore stop */"],
  ["a.ts", "// @ts-ignore\n§"],
  ["a.ts", "// @ts-expect-error: later\n// More about it.\n§"],
  ["a.ts", "(§ as any)"],
  ["a.ts", "§ as unknown as Saved"],
  ["a.vue", "<!-- eslint-disable-next-line -->\n§"],
  ["a.py", "§  # noqa"],
  ["a.py", "§  # why  # type: ignore[arg-type]"],
  ["a.py", "§  # pragma: no cover"],
  ["a.py", "§  # pylint: disable=no-member"],
  ["a.py", "cast(Any, §)"],
  ["a.go", "§ //nolint:errcheck"],
  ["a.go", "§ // #nosec G104"],
  ["a.go", "//lint:ignore SA1019 later\n§"],
  ["a.rs", "#[allow(unused)]\n#[inline]\n§"],
  ["a.rs", "#[allow(\n    clippy::all,\n)]\n§"],
  ["a.rs", "#[cfg_attr(coverage, coverage(off))]\n§"],
  ["A.java", '@SuppressWarnings("unchecked")\n§'],
  ["A.java", "§ // NOSONAR"],
  ["A.kt", '@Suppress("UNCHECKED_CAST") §'],
  ["a.rb", "§ # rubocop:disable Lint/Void"],
  ["a.rb", "# rubocop:disable Lint/Void\n§\n# rubocop:enable Lint/Void"],
  ["a.sh", "# shellcheck disable=SC2086\n§"],
  ["A.cs", "#pragma warning disable CS8602\n§\n#pragma warning restore CS8602"],
  ["A.cs", "[ExcludeFromCodeCoverage]\n§"],
  ["a.php", "/** @phpstan-ignore-next-line */\n§"],
  ["a.php", "/**\n * @psalm-suppress MixedArgument\n */\n§"],
  ["a.swift", "// swiftlint:disable:next force_cast\n§"],
  ["a.ex", "# credo:disable-for-next-line\n§"],
  ["a.cpp", "§ // NOLINT(bugprone-unused-return-value)"],
  ["a.c", "§ // LCOV_EXCL_LINE"],
])("in %s, %j", (path, form) => {
  const suppressed = form.replace("§", CODE);

  test("is flagged on old code", () => {
    const diff = [edit(path, CODE, suppressed)];
    expect([texts(...diff), remarksOn(diff)]).toEqual([ON_OLD, []]);
  });

  test("is only pointed out on new code", () => {
    for (const file of [edit(path, "wait()", `wait()\n${suppressed}`), added(path, suppressed)]) {
      expect(flagsOf([file])).toEqual([]);
      expect(remarksOn([file])).toEqual([{ path, text: expect.stringContaining("suppressed on new code") }]);
    }
  });

  test("may be removed, moved or kept while its code changes", () => {
    const diffs = [
      [edit(path, suppressed, CODE)],
      [removed(path, suppressed), added(`lib/${path}`, suppressed)],
      [edit(path, suppressed, suppressed.replace("save", "store"))],
    ];
    expect(diffs.flatMap((diff) => [...flagsOf(diff), ...remarksOn(diff)])).toEqual([]);
  });
});

test.each([
  ["a.ts", "// @ts-nocheck"],
  ["a.js", "/* eslint-disable */"],
  ["a.py", "# mypy: ignore-errors"],
  ["a.py", "# ruff: noqa: E501"],
  ["a.py", "# pylint: disable=all"],
  ["a.rs", "#![allow(warnings)]"],
  ["A.kt", '@file:Suppress("all")'],
])("in %s, %s covers the old code below new code too", (path, line) => {
  expect(texts(modified(path, CODE, `${line}\nfresh()\n${CODE}`))).toEqual(ON_OLD);
  expect(texts(added(path, `${line}\n${CODE}`))).toEqual([]);
});

test.each([
  ["# noqa: E501", "# noqa: E501, B006", ON_OLD],
  ["# noqa: E501", "# noqa", ON_OLD],
  ["# noqa: E501", "# noqa: E501  # type: ignore", ON_OLD],
  ["# noqa: E501, B006", "# noqa: B006", []],
  ["# type: ignore", "# type: ignore[arg-type]", []],
  ["# noqa: E501", "# noqa:E501 -- a long address", []],
  ["# pylint: disable=line-too-long", "# noqa: E501", []],
])("from %s to %s gives %j", (from, to, expected) => {
  expect(texts(edit("a.py", `${CODE}  ${from}`, `${CODE}  ${to}`))).toEqual(expected);
});

test.each([
  ["a string", "a.js", `log("// eslint-disable-next-line")\n${CODE}`],
  ["a long string", "a.py", `text = """\n# noqa\n"""\n${CODE}`],
  ["a sentence", "a.ts", `// Works as any other, with no eslint-disable.\n${CODE}`],
  ["a document", "a.md", `// @ts-ignore\n${CODE}`],
  ["another project's code", "vendor/a.go", `${CODE} //nolint`],
])("%s suppresses nothing", (_, path, text) => {
  const diff = [edit(path, CODE, text)];
  expect([...flagsOf(diff), ...remarksOn(diff)]).toEqual([]);
});

test("the flag quotes the suppression", () => {
  expect(texts(edit("a.py", CODE, `${CODE}  # noqa: B006`))).toEqual([
    "A check is suppressed on code that was already there: `# noqa: B006`.",
  ]);
});
