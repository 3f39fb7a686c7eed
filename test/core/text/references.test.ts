import { expect, test } from "vitest";
import { referencesIn } from "../../../src/core/text/references.ts";

test.each([
  ["As decided in #12, (#3) and GH-4. See #12.", [12, 3, 4]],
  ["Acme/App#5, other/app#6", [5]],
  ["https://github.com/acme/app/pull/7/files https://github.com/acme/app/issues/8#issuecomment-9", [7, 8]],
  ["[#1](https://github.com/other/app/issues/1) <a href='https://example.com'>#2</a>", []],
  ["`#1`\n```\n#2 0x00 in main\n```\n#3", [3]],
  ["a#1 &#2; #3ab #0 page/#4", []],
])("%j links to %j", (text, numbers) => {
  expect(referencesIn(text, "acme/app")).toEqual(numbers);
});
