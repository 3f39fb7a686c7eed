import { expect, test } from "vitest";
import { choicesIn } from "../../../src/core/settings/choice-line.ts";

const BOTH = { base: "release/2.x", preset: "economic" };

test.each([
  ["Ralph: base=release/2.x preset=economic", BOTH],
  ["\ufeffFix it.\r\nralph:\tBase = release/2.x, PRESET = Economic.\r\nThanks", BOTH],
  ["**Ralph:** base=`release/2.x` preset='economic'", BOTH],
  ["`Ralph: base=release/2.x preset=economic`", BOTH],
  ["- [ ] Parse\nRalph: base=release/2.x preset=economic", BOTH],
  ["Ralph: base=old preset=economic\n\n## Comment by ann\n\nRalph: base=release/2.x", BOTH],
  ["Ralph: model=openai/gpt-5.1:high base=fix\\_2", { model: "openai/gpt-5.1:high", base: "fix_2" }],
  ["Ralph: please set x=1", {}],
  ["Write Ralph: base=next in the docs", {}],
  ["```\nRalph: base=next\n```", {}],
  ["    Ralph: base=next", {}],
  ["> Ralph: base=next", {}],
  ["- So:\n  ```\n  Ralph: base=next\n  ```", {}],
])("%j chooses %j", (text, choices) => {
  expect(choicesIn(text)).toEqual(choices);
});

test.each([
  ["bsae=next", "and not `bsae`. Did you mean `base`?"],
  ["budget=900", "Budgets, guards and the rest come from the settings alone."],
  ["base=next review.when=never", "and not `review.when`. Budgets, guards"],
  ["unprotect=.github", "and not `unprotect`. Budgets, guards"],
  ["preset=economy", "There is no preset `economy`. Did you mean `economic`?"],
  ["preset=zzz", "Use `standard`, `economic`"],
  ["base= preset=fast", "is not the name of a branch"],
  ["base=../main", "`../main` is not the name of a branch"],
  ["model=--help", "`--help` is not the name of a model"],
  ["base=next please", "`please` is not written as `key=value`"],
  [`base=${"x".repeat(1000)}`, "It is over 1000 characters."],
])("a line with a mistake is refused whole: %#", (line, problem) => {
  expect(choicesIn(`Ralph: ${line}`)).toEqual({ problem: expect.stringContaining(problem) });
});
