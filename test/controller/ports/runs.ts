import { expect, test } from "vitest";
import type { Run } from "../../../src/core/task/run.ts";
import { type Order } from "../../../src/core/formats/order.ts";
import { MINUTE } from "../../../src/core/time.ts";
import { aState, type HostedStage } from "./stage.ts";

const AGENT = 'echo done > done.txt; echo complete > "$RALPH_DIR/status.txt"';

export async function dispatch({ task, ports }: HostedStage, nonce: string) {
  const commit = (await ports().repo.branch()).base.head;
  const shared = { nonce, seq: 1, role: "builder", iteration: 1, attempt: 1, item: "*", commit } as const;
  const order: Order = {
    ...{ task, ...shared, agentChoice: { agent: { command: AGENT }, model: "" }, prompt: "Do it." },
    ...{ files: { task: "", progress: "", feedback: "" }, setup: "", gates: [], baseline: false },
    ...{ timeoutMs: 5 * MINUTE, allowanceUsd: 1, env: [], skills: [] },
  };
  const run: Run = {
    ...shared,
    model: "",
    reservedUsd: 1,
    at: Date.now(),
    location: await ports().runner.start(order),
  };
  return { order, run };
}

/** What the runner does where runs are dispatched before their record exists. */
export function runs(aStage: () => Promise<HostedStage>) {
  test("of two runs for one record, only the one that it names runs the agent", async () => {
    const stage = await aStage();
    const [loser, winner] = [await dispatch(stage, "loser"), await dispatch(stage, "winner")];
    const poll = ({ run }) => stage.ports().runner.poll(run);
    expect(await poll(winner)).toEqual({ state: "running" });

    const state = { ...aState(stage.task, { seq: 1, status: "running" }), runs: [winner.run] };
    await stage.ports().store.append(state, winner.order);
    // A poll may throw while GitHub is slow to list a result.
    const hasEnded = (run) =>
      poll(run).then(
        ({ state }) => state !== "running",
        () => false,
      );
    await stage.until(async () => (await hasEnded(winner)) && hasEnded(loser));

    const changes = [{ path: "done.txt", mode: "100644", content: btoa("done\n") }];
    expect(await poll(winner)).toMatchObject({
      state: "finished",
      result: { nonce: "winner", status: "complete", changes },
    });
    expect((await poll(loser)).state).toBe("lost");

    await stage.ports().runner.cancel(winner.run);
    expect(await poll(winner)).toMatchObject({ state: "finished", result: { changes } });
  });
}
