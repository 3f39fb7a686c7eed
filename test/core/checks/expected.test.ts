import { expect, test } from "vitest";
import { expectedChecks } from "../../../src/core/checks/expected.ts";

const ran = (...paths) => ({ checks: ["test", "slow"], paths });
const skipped = (...paths) => ({ checks: ["test"], paths });
const NOT_FOR_DOCS = [ran("src/a.js"), skipped("README.md"), ran("src/b.js")];
const ONLY_FOR_DOCS = [skipped("src/a.js"), ran("docs/a.md", "src/c.js"), skipped("src/b.js")];
const ONLY_FOR_WEB = [ran("packages/web/a.ts"), skipped("packages/api/a.ts")];

test.each([
  ["skips docs", NOT_FOR_DOCS, ["src/c.js"], true],
  ["skips docs", NOT_FOR_DOCS, ["answer.txt"], true],
  ["skips docs", NOT_FOR_DOCS, ["docs/b.md", "lib/new.rs"], true],
  ["skips docs", NOT_FOR_DOCS, ["docs/b.md"], false],
  ["runs for docs", ONLY_FOR_DOCS, ["src/c.js"], false],
  ["runs for docs", ONLY_FOR_DOCS, ["answer.txt"], false],
  ["runs for docs", ONLY_FOR_DOCS, ["docs/b.md", "src/c.js"], true],
  ["runs for one package", ONLY_FOR_WEB, ["packages/web/b.css"], true],
  ["runs for one package", ONLY_FOR_WEB, ["packages/api/src/b.ts"], false],
  ["runs for one package", ONLY_FOR_WEB, ["packages/new/b.ts"], true],
  ["is new", [ran("src/a.js"), skipped("src/a.js"), skipped("src/b.js")], ["src/c.js"], true],
])("a check that %s: %#", (_name, recent, changed, expected) => {
  expect(expectedChecks(recent, () => changed)).toEqual(expected ? ["test", "slow"] : ["test"]);
});

test("the change is not read while every pull request ran the same checks", () => {
  expect(expectedChecks([ran(), ran()], () => expect.unreachable())).toEqual(["test", "slow"]);
});
