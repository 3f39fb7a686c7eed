import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_BODY_CHARACTERS, sectionIn, withoutSection, withSection } from "../../../src/github/issues/section.ts";

const [BEGIN, END] = ["<!-- ralph:begin -->", "<!-- ralph:end -->"];
const report = (word) => `${word}\n\n<!-- ralph:ledger {"word":"${word}"} -->`;
const body = `Above.\n\n${withSection("", report("old"))}\n\nBelow.`;

test.each([
  ["untouched", body],
  ["with CRLF", body.replaceAll("\n", "\r\n")],
  ["without its first marker", body.replace(BEGIN, "")],
  ["without its last marker", body.replace(END, "")],
  ["with a ledger that has lost its closing", body.replace('"} -->', "").replace(END, "")],
  ["with a stray ledger", `${report("stray")}\n${body}`],
  ["with a stray last marker", `${body}${END}`],
  ["pasted twice", `${body}\n${body}`],
])("a body %s keeps people's text, and ends up with one ledger", (_, was) => {
  const now = withSection(was, report("new"));

  expect(sectionIn(now)).toBe(report("new"));
  expect(now).toMatch(/Above\.[^]*Below\./);
  expect(now.split("<!-- ralph:ledger")).toHaveLength(2);
});

test("whatever surrounds it, the section reads back, and writing it again changes nothing", () => {
  const pieces = fc.constantFrom(
    BEGIN,
    END,
    "<!-- ralph:ledger ",
    "<!-- ralph:",
    "ledger ",
    "end -->",
    "-->",
    "\r\n",
    "\n",
    "word",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
      const now = withSection(parts.join(""), report("new"));
      expect(sectionIn(now)).toBe(report("new"));
      expect(withSection(now, report("new"))).toBe(now);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([60_000, 65_400, MAX_BODY_CHARACTERS])("%i characters of people's text are never cut", (length) => {
  const now = withSection("x".repeat(length), report("y".repeat(20)).padStart(55_000, "z"));

  expect(now.length).toBeLessThanOrEqual(MAX_BODY_CHARACTERS);
  expect(withoutSection(now)).toHaveLength(length);
});
