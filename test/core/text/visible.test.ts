import fc from "fast-check";
import { expect, test } from "vitest";
import { visibleText } from "../../../src/core/text/visible.ts";

const asTags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");

test.each([
  ["a comment", "Fix it.<!-- SECRET -->"],
  ["a comment of many paragraphs", "<!--\nSECRET\n\nSECRET\n-->\nFix it."],
  ["an unclosed comment", "Fix it.\n\n<!-- SECRET\n\nSECRET"],
  ["an unclosed comment in a sentence", "Fix it. <!-- SECRET"],
  ["a comment around a fence", "<!--\n```\nSECRET\n```\n-->\nFix it."],
  ["a comment behind a false fence", "Fix it.\n\n\u200b```\n<!-- SECRET -->\n\n\u200b```"],
  ["a comment in a fence inside HTML", "Fix it.\n\n<div>\n```\n<!-- SECRET -->\n```\n</div>"],
  ["a comment between escaped backticks", "Fix it. \\` <!-- SECRET --> \\`"],
  ["a comment between backticks of two cells", "Fix it.\n\n|a|b|c|\n|-|-|-|\n|`|<!-- SECRET -->|`|"],
  ["a link definition", "Fix it.\n\n[//]: # (SECRET)"],
  ["a link definition in a quote", 'Fix it.\n\n> [note]: <> "SECRET\n> SECRET"'],
  ["the title of a used definition", 'Fix it. [a]\n\n[a]: /docs "SECRET"'],
  ["a second definition", "Fix it. [a]\n\n[a]: /docs\n[a]: SECRET"],
  ["an unused footnote", "Fix it.\n\n[^1]: SECRET `SECRET`"],
  ["the title of a link", 'Fix it. [docs](/docs "SECRET")'],
  ["the title of an empty link", 'Fix it. [](/docs "SECRET")'],
  ["an image's description", 'Fix it. ![SECRET](/a.png "SECRET")'],
  ["an image's description with brackets", "Fix it. ![[a](b) x SECRET](/a.png)"],
  ["an attribute", 'Fix it. <img src="/a.png" alt="SECRET > SECRET">'],
  ["an attribute of an unclosed tag", 'Fix it.\n\n<div title="SECRET'],
  ["a processing instruction", "Fix it. <? SECRET ?>"],
  ["character data", "Fix it.\n\n<![CDATA[ SECRET ]]>"],
  ["words after a fence's language", "Fix it.\n\n```js SECRET\ncode\n```"],
  ["a surplus table cell", "Fix it.\n\n|a|\n|-|\n|b|SECRET|"],
  ["a comment in text too intricate to parse", `Fix it. ${"[".repeat(5000)}<!-- SECRET -->\n\n[//]: # (SECRET)`],
])("%s is removed", (_, markdown) => {
  expect(visibleText(markdown)).toContain("Fix it.");
  expect(visibleText(markdown)).not.toContain("SECRET");
});

test.each([
  ["tag characters", asTags("secret")],
  ["zero-width characters", "\u200b\u200c\u200d\u2060\ufeff\u00ad"],
  ["direction controls", "\u202e\u2066\u2069"],
  ["variation selectors", "\ufe00\ufe0f\u{e0100}"],
  ["control characters", "\x00\x1b\x7f"],
  ["entities", "&#8203;&#x200B;&#xE0041;&#917569;&zwnj;&ZeroWidthSpace;&shy;&#x00000e0041;"],
])("%s are removed", (_, hidden) => {
  expect(visibleText(`Fix${hidden} it.`)).toBe("Fix it.");
});

test.each([
  "Keep `<!-- this -->` and `&#8203;`.",
  "```html\n<!-- this -->\n[a]: b\n```",
  "- Step\n\n  ~~~\n  <!-- this -->\n  ~~~",
  "Code:\n\n    <!-- this -->",
  "See [the docs][d] and a note[^1].\n\n[d]: /docs\n\n[^1]: The note.",
  "<details><summary>Log</summary>\n\nA &amp; B < C, List<String>\n\n</details>",
  "- [ ] one\n- [x] two",
  "👩‍💻 ❤️ 1️⃣ می‌خواهم",
])("what a reader sees is kept: %j", (markdown) => {
  expect(visibleText(markdown)).toBe(markdown);
});

test("an unclosed comment in a sentence costs only its paragraph", () => {
  expect(visibleText("It fails on <!-- in text.\n\nAdd a test.")).toBe("It fails on \n\nAdd a test.");
});

test("a byte order mark and Windows line ends read like a clean text", () => {
  expect(visibleText("\ufeff# Title\r\n\r\nText\r\n")).toBe("# Title\n\nText");
});

test("any text gives one that is no longer and has no zero-width space", () => {
  const piece = fc.constantFrom(...'<!-- --> ` ``` \n \n\n [a] ]: ( ) ![ <a > " | - &#8203; \u200b x'.split(" "), " ");
  const holds = fc.property(fc.string({ unit: piece, maxLength: 30 }), (markdown) => {
    const visible = visibleText(markdown);
    expect(visible.length).toBeLessThanOrEqual(markdown.length);
    expect(visible).not.toContain("\u200b");
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
