// Ralph's words, read back through a GFM parser. In what is shown, code stands in ‹›, and other markup by its name.
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { listOf } from "../../../src/core/messages/format.ts";
import { phrase } from "../../../src/core/messages/inline.ts";
import { explain } from "../../../src/core/messages/reasons.ts";
import { flagList, historyTable } from "../../../src/core/messages/sections.ts";

function textOf(node): string {
  if (node.type === "inlineCode") return `‹${node.value}›`;
  const inner = node.value ?? node.children.map(textOf).join("");
  return ["root", "paragraph", "text", "listItem"].includes(node.type) ? inner : `${node.type}(${inner})`;
}
const parsed = (markdown) => fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const shown = (markdown) => textOf(parsed(markdown)).replaceAll("\u200b", "");

test.each([
  ["1. Lint", "‹1. Lint›"],
  ["# build", "‹# build›"],
  ["3.12", "3.12"],
  ["lint | web", "lint | web"],
  ["e2e `smoke", "‹e2e 'smoke›"],
  ["build\\.net", "‹build\\.net›"],
  ["pytest *_test.py | tee out", "‹pytest *_test.py | tee out›"],
])("the check %s can start a sentence", (name, expected) => {
  expect(shown(`${listOf([name])} failed. Comment \`/ralph retry\`.`)).toBe(
    `${expected} failed. Comment ‹/ralph retry›.`,
  );
});

test.each([
  ["Export it from __init__.py.", "Export it from ‹__init__.py›."],
  ["Match src/*.ts and test/*.ts", "Match ‹src/*.ts› and ‹test/*.ts›"],
  ["Keep **this** and `a || b`", "Keep strong(this) and ‹a || b›"],
  ["See https://a.test/__x__/b", "See link(https://a.test/__x__/b)"],
  ["Use the new `createInvoiceFromOrderAndCustomer()`", "Use the new ‹createInvoiceFromOrderAndC…›"],
  ["It fails:\n```sh\nmake x\n```\nWhy?", "It fails: ‹make x› Why?"],
  ["Don`t", "Don't"],
])("someone else's %j leaves Ralph's next words alone", (text, expected) => {
  expect(shown(`${phrase(text, 40)} Comment \`/ralph go\`.`)).toBe(`${expected} Comment ‹/ralph go›.`);
});

test("a pipe is shown as it is, in a list and in a table", () => {
  const flags = [{ path: "", text: "The script ends in `|| true`." }];
  expect(shown(flagList({ flags }))).toBe("list(The script ends in ‹|| true›.)");

  const history = ["A gate failed: `a | b`", "Rejected: `a \\| b`"].map((outcome, iteration) => {
    return { iteration, role: "builder", item: "*", model: "x|y", outcome };
  });
  const [, ...rows] = parsed(historyTable({ history, runs: [] }, 2)).children[0].children;
  expect(rows.map(({ children }) => textOf(children[2]) + textOf(children[4]))).toEqual([
    "tableCell(A gate failed: ‹a | b›)tableCell(x|y)",
    "tableCell(Rejected: ‹a | b›)tableCell(x|y)",
  ]);
});

test("a provider's words are set apart, with the stars that mask its key", () => {
  expect(
    shown(explain({}, { kind: "auth", message: "Codex has no valid key. It said: Wrong key sk-***a***" })),
  ).toContain("Codex has no valid key. It said: ‹Wrong key sk-***a***›.");
});
