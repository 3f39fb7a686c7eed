import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { endOf, flatten, startOf } from "../../../../src/core/text/markdown/nodes.ts";
import { treeOf } from "../../../../src/core/text/markdown/tree.ts";

const GITHUB = { extensions: [gfm()], mdastExtensions: gfmFromMarkdown() };
const BLOCKS = { extensions: [{ disable: { null: ["codeText", "htmlText"] } }] };

const shapeOf = (root) =>
  flatten(root)
    .filter(({ type }) => !["root", "text", "break"].includes(type))
    .map((node) => `${node.type} ${startOf(node)}-${endOf(node)}`);

function expectSameTree(text, blocksOnly, sliceLines) {
  const options = blocksOnly ? BLOCKS : GITHUB;
  expect(shapeOf(treeOf(text, options, { blocksOnly, sliceLines }))).toEqual(shapeOf(fromMarkdown(text, options)));
}

test.each([
  ["nested items", "- [ ] a\n  - b\n\t- c\n\t- d\n  - e\n\n  f\n- g\n"],
  ["a fence around items", "a\n\n```\n- b\n\n- c\n```\n- d"],
  ["lines without their indent", "- a\n- b\nc\nd\ne\n  ===\n> f\ng\nh\ni\n"],
  ["a number after indented code", "    a\n2. b\n2. c\n2. d"],
  ["indented code after a list", "   - a\n   - b\n   - c\n\n    d\n\n    e"],
  ["HTML under an item", "- a\n- b\n<a>\n- c\n\n- d"],
  ["a zero-width space before a bullet", "a\n\n\ufeff- b\n\nc"],
])("a text with %s has the same tree in slices of any size", (_, text) => {
  for (const sliceLines of [1, 2, 3])
    for (const blocksOnly of [true, false]) expectSameTree(text, blocksOnly, sliceLines);
});

/** `FUZZ_RUNS=100000` makes a long run of this. */
test("any text has the same tree in slices as in one piece", () => {
  const line = fc
    .tuple(
      fc.constantFrom("", "", " ", "  ", "    ", "\t"),
      fc.constantFrom("", "", "- ", "- ", "* ", "2. ", "-\t", "> ", "- - "),
      fc.constantFrom("a", "[ ] a", "", "", "# a", "```", "---", "===", "<!--", "-->", "<a>", "a | b", "-|-", "`a"),
    )
    .map((parts) => parts.join(""));
  const lines = fc.array(line, { minLength: 4, maxLength: 10 });
  const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), fc.boolean(), (all, ending, blocksOnly) =>
    expectSameTree(all.join(ending), blocksOnly, 1),
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 40) });
});
