import { expect, test } from "vitest";
import { rewriteOf } from "../../../src/core/schedule/rewrites.ts";
import { HOUR, MINUTE, SECOND } from "../../../src/core/time.ts";

const NOW = Date.parse("2027-01-05T02:00Z");
const calm = { urgent: false };

test("a page that changes every second is rewritten twelve times at once, and then six times an hour", () => {
  let [shown, writes] = ["", 0];
  for (let now = NOW; now < NOW + 2 * HOUR; now += SECOND) {
    const { body } = rewriteOf(shown, `At ${now}`, now, calm);
    if (body) [shown, writes] = [body, writes + 1];
    if (now === NOW + MINUTE) expect(writes).toBe(12);
  }
  expect(writes).toBe(12 + 11);
  expect(rewriteOf(shown, "Paused", NOW + 2 * HOUR - MINUTE, calm)).toEqual({ wakeAt: NOW + 2 * HOUR });
  expect(rewriteOf(shown, "Paused", NOW + 2 * HOUR - MINUTE, { urgent: true }).body).toContain("Paused");
});

test("the same text is never written again, even once the website has changed its line ends", () => {
  const { body } = rewriteOf("", "a\nb", NOW, calm);
  expect(rewriteOf(body.replaceAll("\n", "\r\n"), "a\nb", NOW + HOUR, { urgent: true })).toEqual({});
});

test("a stamp that was edited to lie far ahead does not freeze the page", () => {
  expect(rewriteOf(`a <!-- ralph:dashboard 1 ${NOW * 2} ${NOW * 2} -->`, "b", NOW, calm).body).toMatch(/^b/);
});
