import { describe, expect, test } from "vitest";
import { reconcile } from "../../../../src/controller/reconcile.ts";
import { ledgerComment, ledgerIn } from "../../../../src/core/formats/ledger-text.ts";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { breaks, completes } from "../../../simulation/world/agents.ts";
import { isWrite } from "../../../simulation/world/calls.ts";

test.each([
  ["ready", {}],
  ["merged", { autoMerge: true }],
  ["blocked", { builder: breaks() }],
  ["waiting", { plan: true }],
  ["ready", { autoMerge: true, rules: { approvals: 1 } }],
])("a second pass over a settled world writes nothing (%s)", async (status, options) => {
  const { task, ralph } = await aSettledTask(options);
  const before = ralph.writes.length;
  for (const pause of [0, HOUR, 2 * DAY]) {
    await ralph.waits(pause);
    task.changed();
    await ralph.settles();
  }

  expect(task.ledger.status).toBe(status);
  expect(ralph.writes.slice(before)).toEqual([]);
});

describe("the body", () => {
  test("is edited once for each record", async () => {
    const { task, ralph } = aTask();
    await ralph.waits(MINUTE);

    expect(task.records.size).toBe(1);
    expect(ralph.writes).toEqual(["runner.start", "store.append", "tracker.mark", "tracker.show"]);
  });

  test.each([
    ["wiped", () => undefined],
    ["edited", (ledger) => ledgerComment({ ...ledger, attempt: 1, status: "ready" })],
  ])("is repaired from the record when it is %s", async (_name, edit) => {
    const { task, ralph } = await aSettledTask({ builder: breaks() });
    task.editReport(edit(task.ledger));
    await ralph.settles();

    expect(ledgerIn(task.report)).toMatchObject({ status: "blocked", attempt: 3 });
    expect(task.orders()).toHaveLength(3);
  });

  test("stands when the records are gone", async () => {
    const { task, ralph } = await aSettledTask({
      text: "Parse week dates.",
      builder: [breaks(), breaks(), breaks(), completes()],
    });
    task.records.clear();
    task.latest = undefined;
    task.comment("/ralph retry");
    await ralph.settles();

    expect(task.orders()[3].prompt).toContain("Parse week dates.");
    expect(task.ledger).toMatchObject({ status: "ready", iteration: 5, costUsd: 2.5 });
  });

  test("that stands alone does not have old commands obeyed again", async () => {
    const { task, ralph } = await aSettledTask({ builder: breaks() });
    task.comment("/ralph retry");
    await ralph.settles();
    task.records.clear();
    task.latest = undefined;
    task.changed();
    await ralph.settles();

    expect(task.orders()).toHaveLength(6);
  });
});

describe.each(["before", "after"])("a crash %s any one write", (moment) => {
  const options = { autoMerge: true, builder: [breaks(), completes()] };

  test("costs no second run, commit or comment", async () => {
    const calm = await aSettledTask(options);
    for (let doomed = 1; doomed <= calm.ralph.writes.length; doomed++) {
      const { task, repo, ralph } = aTask(options);
      ralph.intercept = async (call, _args, proceed) => {
        if (!isWrite(call) || ralph.writes.length !== doomed) return proceed();
        if (moment === "after") await proceed();
        throw new Error("crash");
      };
      await ralph.settles().catch(() => task.changed());
      await ralph.settles();

      const seen = {
        status: task.ledger.status,
        runs: task.orders().length,
        commits: [...repo.git.commits.values()].length,
        notes: task.notes.length,
        open: task.open,
        label: task.stateLabel,
      };
      const expected = {
        status: "merged",
        runs: 3,
        commits: 4,
        notes: calm.task.notes.length,
        open: false,
        label: "none",
      };
      expect(seen, `write ${doomed}, ${calm.ralph.writes[doomed - 1]}`).toEqual(expected);
    }
  });
});

test("two controllers that look at once pay for one run", async () => {
  const { task, ralph } = aTask();
  const other = { ...ralph.controller, host: { ...ralph.controller.host, id: "two" } };
  await Promise.all([reconcile(ralph.controller, task.id), reconcile(other, task.id)]);
  await ralph.settles();

  expect(task.orders().map((order) => order.role)).toEqual(["builder", "reviewer"]);
  expect(task.ledger.status).toBe("ready");
});
