import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeTask, encodeContext, encodeLedger } from "../../../src/core/formats/codec.ts";
import { ledgerIn } from "../../../src/core/formats/ledger-text.ts";
import { parseTaskContext } from "../../../src/core/formats/task-context.ts";
import { play } from "../../simulation/history.ts";
import { scripts } from "../../simulation/script.ts";
import { throughCodec } from "../../simulation/world/world.ts";

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/v1/${name}`, import.meta.url), "utf8");

test("every task that a history reaches survives being stored, and so does what was stored of it", async () => {
  const seen = new Set();
  const stored = (task) => {
    const read = throughCodec(task);
    expect(read).toEqual(task);
    expect([encodeLedger(read), encodeContext(read)]).toEqual([encodeLedger(task), encodeContext(task)]);
    for (const kind of [task.lifecycle.kind, task.stage, task.branch.work.kind, task.holds[0]?.kind]) seen.add(kind);
    return read;
  };
  await fc.assert(
    fc.asyncProperty(scripts, async (script) => void (await play(script, { stored }))),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100), unbiased: true },
  );

  const lifecycles = ["awaiting-label", "active", "blocked", "stopped", "merged"];
  const stages = ["reading", "planning", "building", "accepting-flags", "ready"];
  expect([...seen]).toEqual(
    expect.arrayContaining([...lifecycles, ...stages, "verifying", "question", "plan", "retry"]),
  );
});

test("the first release's record opens whole: the model gives all of it back", () => {
  const ledger = JSON.parse(/<!-- ralph:ledger (.*) -->/.exec(fixture("ledger.md"))[1]);
  const task = decodeTask(ledgerIn(fixture("ledger.md")), parseTaskContext(fixture("dossier.json")));

  expect(encodeLedger(task)).toEqual(ledger);
  expect(encodeContext(task)).toEqual(JSON.parse(fixture("dossier.json")));
});

test("a cause that a later release added is kept, and holds nothing up", () => {
  const ledger = { ...ledgerIn(fixture("ledger.md")), cause: { kind: "eclipse" } };

  expect(encodeLedger(decodeTask(ledger))).toEqual(ledger);
});
