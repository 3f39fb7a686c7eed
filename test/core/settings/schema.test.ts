import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { format } from "prettier";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseSettings } from "../../../src/core/settings/parse.ts";
import { keysBelow, settingsShape } from "../../../src/core/settings/shape.ts";

const schema = { ...settingsShape(), title: "Ralph's settings", description: "The file .github/ralph.yml." };
const validate = new Ajv({ strict: false }).compile(schema);
const page = readFileSync("docs/settings.md", "utf8");
const keys = keysBelow(schema);

test("the JSON Schema is current (`npx vitest run test/core/settings -u` writes it anew)", async () => {
  const text = await format(JSON.stringify(schema, null, 2), { parser: "json", printWidth: 120 });
  await expect(text).toMatchFileSnapshot("../../../docs/ralph.schema.json");
});

test("every key has a description for editors", () => {
  expect(keys.filter(({ shape }) => !shape.description).map(({ path }) => path)).toEqual([]);
});

test("an editor accepts a full file", () => {
  validate(parse(readFileSync("test/fixtures/settings/full.yml", "utf8")));
  expect(validate.errors).toBeNull();
});

test.each([
  "maxAttemps: 3",
  "maxParallel: 6",
  "iterationTimeout: soon",
  "ci: { settle: 30 }",
  "agent: gpt",
  "gates: [{}]",
])("an editor and Ralph both refuse %s", (text) => {
  expect(validate(parse(text))).toBe(false);
  expect(parseSettings(text).problems).toHaveLength(1);
});

test("the reference lists exactly the schema's keys, with their defaults", () => {
  const rows = [...page.matchAll(/^\| `([\w.[\]<>]+)` +\|(.*?)\|/gm)];
  const documented = Object.fromEntries(rows.map(([, key, fallback]) => [key, /^ `(.*)` *$/.exec(fallback)?.[1]]));
  const leaves = keys.filter(({ shape }) => !shape.properties && !shape.items?.properties);
  const expected = leaves.map(({ path, shape }) => [
    path.replace(/^roles\.\w+/, "roles.<role>"),
    shape.default === undefined ? undefined : JSON.stringify(shape.default).replace(/^"(.+)"$/, "$1"),
  ]);
  expect(documented).toStrictEqual(Object.fromEntries(expected));
});

test("every example in the reference is valid", () => {
  const examples = [...page.matchAll(/^```yaml\n([^`]*)```/gm)].map(([, text]) => text);
  expect(examples.length).toBeGreaterThan(2);
  expect(examples.flatMap((text) => parseSettings(text).problems)).toEqual([]);
});
