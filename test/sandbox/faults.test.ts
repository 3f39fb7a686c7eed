import { afterAll, expect, test } from "vitest";
import { BAD_DAY, mergeCrowd } from "./crowd.ts";
import { startSandbox } from "./sandbox.ts";

const sandbox = await startSandbox({ replicas: 3, sweepSeconds: 60, skipsIdleTime: true });
afterAll(() => sandbox.close());

test("three replicas on a bad day merge every task with no extra agent run, commit or pull request", async () => {
  sandbox.faults.set(BAD_DAY);
  const { counted, expected } = await mergeCrowd(sandbox, { tasks: 4, hard: 1 });

  expect(counted).toEqual(expected);
  expect(Object.keys(sandbox.faults.struck).sort()).toEqual([
    "dropWebhooks",
    "duplicateWebhooks",
    "lostReplies",
    "serverErrors",
  ]);
});

test("with every webhook lost, the sweep still finishes the work", async () => {
  sandbox.faults.set({ dropWebhooks: 1 });
  const { counted, expected } = await mergeCrowd(sandbox, { tasks: 2, hard: 1 });

  expect(counted).toEqual(expected);
});
