import { expect, test } from "vitest";
import { commitStyleOf, subjectIn } from "../../../src/core/text/commit-style.ts";

const often = (...subjects) => Array(6).fill(subjects).flat();

test.each([
  ["no convention", ["Add dates", "Fix it", "docs: one"], undefined, "Tick the boxes"],
  ["no history", [], undefined, "Tick the boxes"],
  ["a short history", ["feat: a", "fix(ui)!: b", "Start", "Merge pull request #1"], undefined, "chore: tick the boxes"],
  ["no chores in a long one", often("feat: a", "fix: b", "build(deps): c"), undefined, "build: tick the boxes"],
  ["a scope on every commit", often("feat(ui): a", "chore(repo): b"), undefined, "chore(repo): tick the boxes"],
  ["capitals", often("feat: Add", "chore: Bump"), undefined, "chore: Tick the boxes"],
  ["tags", often("[feature] Add", "[misc] Bump"), undefined, "[misc] Tick the boxes"],
  ["emoji", often("✨ Add", "🔧 Set", "⬆️ Bump"), undefined, "🔧 Tick the boxes"],
  ["tickets", often("APP-1: Add", "APP-2: Fix"), undefined, "APP-7: Tick the boxes"],
  ["a linter that is newer than the history", often("Add dates", "Fix it"), "", "chore: tick the boxes"],
  ["types in JavaScript", [], "'type-enum': [2, 'always', [\n'feat', // no chore\n'ci']]", "ci: tick the boxes"],
  [
    "types in YAML",
    [],
    "type-enum:\r\n  - 2\r\n  - always\r\n  - - feat\r\n    - maint\r\nx: y",
    "maint: tick the boxes",
  ],
  ["Angular's types", [], "extends: ['@commitlint/config-angular']", "build: tick the boxes"],
  ["types that nothing enforces", often("feat: a", "build: b", "Add c"), undefined, "chore: tick the boxes"],
  ["areas that nothing enforces", often("lexer: a", "parser: b", "Add c"), undefined, "Tick the boxes"],
  ["a short limit", [], '"header-max-length":[2,"always",16]', "chore: tick the…"],
])("Ralph's own subject, with %s", (_name, history, config, subject) => {
  expect(subjectIn(commitStyleOf(history, config), "Tick the boxes", "APP-7: Parse dates")).toBe(subject);
});

test.each([
  ["fix(parser)!: accept ISO dates", "fix(parser)!: accept ISO dates"],
  ["fix: ISO dates are accepted.", "fix: iso dates are accepted"],
  ["Accept ISO dates", "chore: accept ISO dates"],
  ["Parser: accept ISO dates", "chore: parser: accept ISO dates"],
])("the builder's `%s` is committed as `%s`", (title, subject) => {
  expect(subjectIn(commitStyleOf([], ""), title, title)).toBe(subject);
});
