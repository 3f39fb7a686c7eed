import { setImmediate as nextTurn } from "node:timers/promises";
import nock from "nock";
import { expect, onTestFinished, test, vi } from "vitest";
import { aGitHub, Answer, withPull } from "./github.ts";

function look({ store, tracker, repo }) {
  return Promise.allSettled([store.load(), tracker.read(), repo.branch(), repo.settings()]);
}

test("whichever read of a task fails, only its callers hear of it, and the process goes on", async () => {
  const endsProcess = vi.fn();
  process.on("unhandledRejection", endsProcess);
  onTestFinished(() => void process.off("unhandledRejection", endsProcess));
  const healthy = aGitHub(withPull());
  await look(healthy.open());
  const reads = new Set(healthy.calls.map(({ line }) => line));

  for (const read of reads) {
    nock.cleanAll();
    const outcomes = await look(aGitHub({ ...withPull(), [read]: new Answer(401, "Bad credentials") }).open());
    await nextTurn();

    expect(outcomes, read).toContainEqual({ status: "rejected", reason: expect.objectContaining({ status: 401 }) });
    expect(endsProcess, read).not.toHaveBeenCalled();
  }
  expect(reads).toContain("GET the overview");
});
