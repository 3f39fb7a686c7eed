import { expect, test, vi } from "vitest";
import { noteRival } from "../../src/controller/rivals.ts";
import { decodeTask } from "../../src/core/formats/codec.ts";
import { MINUTE } from "../../src/core/time.ts";
import { isSweptElsewhere, makingWay } from "../../src/github/replicas.ts";
import { ledgerIndexOf } from "../../src/github/state/ledger-index.ts";
import { aGitHub, aLedger, sha } from "./github.ts";

/** A replica called `me`, which knows of a task's fourth record. */
function aReplica({ writer = "other.n", rivals = true, ...ledger } = {}) {
  const controller = { host: { id: "me", leaseMs: 10_000 }, now: Date.now } as never;
  if (rivals) noteRival(controller, Date.now());
  const state = { seq: 4 };
  const listing = () => [{ ref: `refs/ralph/1/${state.seq}`, object: { type: "commit", sha: sha("b") } }];
  const { repository, calls } = aGitHub({ "GET ~/git/matching-refs/ralph/1/": listing });
  ledgerIndexOf(repository).note(decodeTask(aLedger({ writer, updatedAt: Date.now(), ...ledger })), sha("b"));
  const pass = vi.fn(async () => ({}));
  return {
    ...{ state, pass, calls },
    isWoken: (cause) => makingWay(controller, repository, { key: "1", cause }, pass),
    leavesToOthers: (sweepMs) => isSweptElsewhere(controller, repository, "1", sweepMs),
  };
}

test.each([
  ["what a person did", {}, "request"],
  ["an event, where it has met no other replica", { rivals: false }, "event"],
  ["an event of its own task", { writer: "me.n" }, "event"],
  ["a timer of which it remembers nothing", {}, "timer"],
])("a replica acts at once on %s", async (_, options, cause) => {
  const { isWoken, pass } = aReplica(options);
  await isWoken(cause);

  expect(pass).toHaveBeenCalledOnce();
});

test("after an event of another's task it waits a moment, and acts if that replica does nothing", async () => {
  const { isWoken, pass } = aReplica();
  const { wakeAt } = await isWoken("event");
  expect(wakeAt - Date.now()).toBeGreaterThan(0);
  expect(wakeAt - Date.now()).toBeLessThanOrEqual(4000);
  expect(pass).not.toHaveBeenCalled();
  await isWoken("timer");

  expect(pass).toHaveBeenCalledOnce();
});

test("it stands back while the other moves the task on, and looks once that has stopped, in case it died", async () => {
  const { isWoken, pass, state } = aReplica();
  await isWoken("event");
  for (state.seq of [5, 6]) expect((await isWoken("timer")).wakeAt - Date.now()).toBeGreaterThan(MINUTE);
  expect(pass).not.toHaveBeenCalled();
  await isWoken("timer");

  expect(pass).toHaveBeenCalledOnce();
});

test("a pass that failed is tried again, whoever has written since", async () => {
  const { isWoken, pass, state } = aReplica();
  await isWoken("event");
  pass.mockRejectedValueOnce(new Error("502"));
  await expect(isWoken("request")).rejects.toThrow("502");
  state.seq = 5;
  await isWoken("timer");

  expect(pass).toHaveBeenCalledTimes(2);
});

test.each([
  ["another replica's running task", {}, true],
  ["its own", { writer: "me.n" }, false],
  ["one that has been still for a whole sweep", { updatedAt: Date.now() - 6 * MINUTE }, false],
  ["one that no later sweep would find", { status: "stopped" }, false],
  ["that of the process that it replaced", { rivals: false }, false],
])("whether a sweep leaves %s to others", (_, options, leaves) => {
  expect(aReplica(options).leavesToOthers(5 * MINUTE)).toBe(leaves);
});
