import { expect, test } from "vitest";
import { rewriteOf } from "../../../src/core/schedule/rewrites.ts";
import { HOUR, MINUTE, SECOND } from "../../../src/core/time.ts";

const NOW = Date.parse("2027-01-05T02:00Z");

function changesEverySecond(kind, ms) {
  let [shown, writes] = ["", 0];
  for (let now = NOW; now <= NOW + ms; now += SECOND) {
    const { body } = rewriteOf(shown, `At ${now}`, kind, now);
    if (body) [shown, writes] = [body, writes + 1];
  }
  return { shown, writes };
}

test.each([
  ["progress", 6, 2],
  ["news", 30, 12],
])("endless %s is written %i times at once, and then %i times an hour", (kind, burst, hourly) => {
  expect(changesEverySecond(kind, 4 * MINUTE).writes).toBe(burst);
  expect(changesEverySecond(kind, 2 * HOUR).writes).toBe(burst + 2 * hourly);
});

test("progress that has used up its rewrites holds up neither news nor a command", () => {
  const { shown } = changesEverySecond("progress", MINUTE);
  const now = NOW + 2 * MINUTE;
  expect(rewriteOf(shown, "More", "progress", now)).toEqual({ wakeAt: NOW + 30 * MINUTE });
  expect(rewriteOf(shown, "More", "news", now).body).toMatch(/^More\n\nAs of 2027-01-05 02:02 UTC/);
  expect(
    rewriteOf(changesEverySecond("news", 4 * MINUTE).shown, "More", "command", now + 2 * MINUTE).body,
  ).toBeDefined();
});

test("the same text is never written again, even once the website has changed its line ends", () => {
  const { body } = rewriteOf("", "a\nb", "news", NOW);
  expect(rewriteOf(body.replaceAll("\n", "\r\n"), "a\nb", "command", NOW + HOUR)).toEqual({});
});

test("a stamp that was edited to lie far ahead does not freeze the page", () => {
  const { body } = rewriteOf("", "a", "news", NOW + 1000 * HOUR);
  expect(rewriteOf(body, "b", "progress", NOW).body).toMatch(/^b/);
});
