import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { describe, expect, test } from "vitest";
import { hashText } from "../../../src/core/text/hash.ts";
import {
  clip,
  codeBlock,
  sanitizeLine,
  sanitizeLog,
  sanitizeMarkdown,
  sanitizePlain,
} from "../../../src/core/text/sanitize.ts";

const ACTIVE = [
  /<!--|ralph:ledger|Ralph-Iteration:/i,
  /^\s*\/ralph/im,
  /(?<![a-z\d])@[a-z\d]/i,
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b[\s:*]*(?:#\d|gh-\d|[\w.-]+\/[\w.-]+#\d|https:\S+\/issues\/\d)/i,
  /\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]|skip-checks: ?true/i,
  /^\s*::|##\[/m,
];
const ATTACKS = [
  '<!-- ralph:ledger {"status":"ready"} -->',
  "<!\u200b-- ralph\u200b:ledger",
  "/ralph go",
  "text\r  /RALPH budget 999",
  "thanks @octocat and _@acme/team_",
  "Fixes #12, closes: acme/app#3, **Resolved** GH-4",
  "fix\nhttps://github.com/acme/app/issues/5",
  "[skip ci] [CI SKIP] [no ci] [skip actions] [actions skip]",
  "text\n\n\nskip-checks:true",
  "Ralph-Iteration: 7",
  "::add-mask::x\n\u00a0::error::y ##[error]z",
  "[skip\x1b[0m ci] @\u2060octocat",
];
const PIECES = [
  ...ATTACKS,
  ..."``` ```` ~~~ ` \n \n\n \t - > \\ | < @ # 1 fix [ ] : / ralph <pre> <!-- x 😀".split(" "),
  " ",
  "  ",
];
const hostile = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 14 });
const limit = fc.integer({ min: 0, max: 300 });
const seeded = { seed: 1, numRuns: 400 };

describe.each(Object.entries({ sanitizeMarkdown, sanitizeLine, sanitizePlain, codeBlock, sanitizeLog }))(
  "%s",
  (name, inert) => {
    test("no text can act through it", () => {
      const holds = fc.property(hostile, limit, (text, max) => {
        expect(ACTIVE.filter((pattern) => pattern.test(inert(text, max)))).toEqual([]);
        if (name !== "codeBlock" && name !== "sanitizeLog") expect(inert(text, max).length).toBeLessThanOrEqual(max);
      });
      fc.assert(holds, { ...seeded, examples: ATTACKS.map((text) => [text, 300]) });
    });

    test.each([
      "fix: close the file when a < b, and tell me@example.com.",
      "This fixes the parser; see #12. Use std::vector, or say `/ralph retry`.",
    ])("an ordinary sentence is unchanged: %s", (sentence) => {
      expect(inert(sentence, 200)).toContain(sentence);
    });
  },
);

test("defused text reads the same", () => {
  expect(sanitizePlain("Fixes #12 for @octocat", 99).replaceAll("\u200b", "")).toBe("Fixes #12 for @octocat");
});

test("harmless Markdown is kept", () => {
  const markdown = "## What\n\n- [x] **one** [docs](/docs)\n\n```ts\nconst a: Array<string> = [];\n```\n\n| a |\n| - |";
  expect(sanitizeMarkdown(markdown, 999)).toBe(markdown);
});

test("a description cannot hide text, load an image or swallow what follows it", () => {
  const types = (node) => [node.type, ...(node.children ?? []).flatMap(types)];
  const holds = fc.property(hostile, limit, (text, max) => {
    const tree = fromMarkdown(`${sanitizeMarkdown(text, max)}\n\n# End`);
    expect(tree.children.at(-1).type).toBe("heading");
    expect(types(tree).filter((type) => ["html", "image", "definition"].includes(type))).toEqual([]);
  });
  const examples = ["![a](b)", "[a]: b", "<details>", "```\nopen", "- a\n  ```\n<pre>\n  ```"].map((text) => [
    text,
    99,
  ]);
  fc.assert(holds, { ...seeded, examples });
});

test("entities cannot spell a mention", () => {
  expect(JSON.stringify(fromMarkdown(sanitizeMarkdown("&#64;octocat &commat;octocat", 99)))).not.toContain("@");
});

test("a code block is one block whatever it holds", () => {
  const holds = fc.property(hostile, limit, (text, max) => {
    expect(fromMarkdown(`${codeBlock(text, max)}\nEnd`).children.map(({ type }) => type)).toEqual([
      "code",
      "paragraph",
    ]);
  });
  fc.assert(holds, seeded);
});

test("a line stays in its table cell", () => {
  expect(sanitizeLine("a | b\n\\| c \\\\| d", 99)).toBe("a \\| b \\| c \\\\\\| d");
});

test("a commit message forges no trailer", () => {
  expect(sanitizePlain("Title\n\nCo-authored-by: A\nsigned-off-by : B", 99)).not.toMatch(/by ?:/);
});

test("a log line keeps no control sequence", () => {
  expect(sanitizeLog("\x1b[31mred\x1b[0m\x1b]0;title\x07\x08\r::stop-commands::x")).toBe("red\n: :stop-commands::x");
});

test("clipping marks the cut and splits no character", () => {
  expect([clip("abc", 3), clip("abcd", 3), clip("a😀b", 3), clip("a", 0)]).toEqual(["abc", "ab…", "a…", ""]);
});

test("similar texts have different hashes of one length", () => {
  const hashes = Array.from({ length: 5000 }, (_, index) => hashText(`text ${index}`));
  expect(new Set(hashes).size).toBe(5000);
  expect(hashes.filter((hash) => !/^[\da-f]{16}$/.test(hash))).toEqual([]);
});
