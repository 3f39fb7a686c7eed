import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLoopRecord } from "../../../src/core/schedule/loop-record.ts";
import { ledgerIn } from "../../../src/core/formats/ledger-text.ts";
import { NewerFormat } from "../../../src/core/formats/versions.ts";
import { orderJson, parseOrder } from "../../../src/core/formats/order.ts";
import { readResult } from "../../../src/core/formats/result.ts";
import { parseTaskContext } from "../../../src/core/formats/task-context.ts";
import { aSettledTask, aTask } from "../../simulation/story.ts";

// These files are what version 1 left in people's repositories. They are never regenerated.
const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/v1/${name}`, import.meta.url), "utf8");
const newer = (text) => text.replace(/"version": ?1/, '"version":3');
const UPGRADE = /has format version 3, which is newer than this Ralph knows\. Upgrade Ralph/;

describe.each([
  ["ledger.md", ledgerIn],
  ["dossier.json", parseTaskContext],
  ["order.json", (text) => JSON.parse(orderJson(parseOrder(text)))],
])("%s", (name, parse) => {
  const text = fixture(name);

  test("of version 1 opens with every field", () => {
    expect(parse(text)).toMatchObject(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  });

  test("of a newer version is refused, with the fix", () => {
    expect(() => parse(newer(text))).toThrow(UPGRADE);
  });
});

test.each([
  ["ledger.md", ledgerIn, /"mode":"\w+"/, '"mode":"audit"', "mode"],
  ["ledger.md", ledgerIn, /"role":"\w+"/, '"role":"prover"', "role"],
  ["dossier.json", parseTaskContext, /"heard": \[/, '"heard": [{}, ', "heard.0"],
  ["order.json", parseOrder, /"role": "\w+"/, '"role": "prover"', "role"],
])("an unknown value in %s asks for an upgrade", (name, parse, known, unknown, field) => {
  expect(() => parse(fixture(name).replace(known, unknown))).toThrow(new RegExp(`${field}\`.*Upgrade Ralph`));
});

test("a result with an unknown value pays for no second run, and its reservation is kept", async () => {
  const { task } = await aSettledTask({ builder: { failure: { kind: "eclipse", message: "" } } });

  expect(task.orders()).toHaveLength(1);
  expect(task.ledger).toMatchObject({ status: "blocked", heldUsd: 10, reason: expect.stringMatching(/Upgrade Ralph/) });
});

test("a loop's record opens without a version, as the first release wrote it, and not with a newer one", () => {
  const record = { seq: 1, writer: "a.b", at: 5, schedule: "0 2 * * * UTC", slot: 5 };

  expect(parseLoopRecord(JSON.stringify(record))).toEqual({ ...record, version: 1 });
  expect(() => parseLoopRecord(JSON.stringify({ ...record, version: 3 }))).toThrow(UPGRADE);
});

test("a result of version 1 opens with every field", () => {
  const result = JSON.parse(fixture("result.json"));

  expect(readResult(fixture("result.json"), result.nonce)).toMatchObject({ state: "finished", result });
});

test("a result of a newer version publishes nothing, and blocks the task with the fix", async () => {
  const { task } = await aSettledTask({ builder: { run: { text: newer(fixture("result.json")) } } });

  expect(task.head).toBeUndefined();
  expect(task.ledger).toMatchObject({ status: "blocked", attempt: 1, reason: expect.stringMatching(UPGRADE) });
});

test("a task whose ledger is of a newer version is left untouched", async () => {
  const { task, ralph } = aTask();
  task.editReport(newer(fixture("ledger.md")));

  await expect(ralph.settles()).rejects.toThrow(NewerFormat);
  expect(ralph.writes).toEqual([]);
});
