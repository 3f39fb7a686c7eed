import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { HOUR, MINUTE } from "../../src/core/time.ts";
import { MAX_SILENCE_MS } from "../../src/worker/agents/outcome.ts";
import { salvage } from "../../src/worker/work.ts";
import { aGate } from "./orders.ts";
import { aRepository, filesOf, isRunning } from "./repository.ts";

const PATIENCE = { timeout: 60_000 };
const server = (name: string, prefix = "") =>
  `${prefix} sh -c 'echo $$ > ${name}; exec sleep 600' & until [ -s ${name} ]; do sleep 0.01; done`;

test("servers that the agent left are ended, however they detached", async () => {
  const repo = aRepository();
  const servers = { plain: "", detached: "setsid", disguised: "setsid env -i" };
  const script = Object.entries(servers).map(([name, prefix]) => server(`${repo.root}/${name}`, prefix));
  const result = await repo.run(`${script.join("\n")}\necho x > b.txt`);
  expect(filesOf(result)).toEqual({ "b.txt": "x\n" });
  await vi.waitFor(
    () => expect(Object.keys(servers).filter((name) => isRunning(repo.seen(name)))).toEqual([]),
    PATIENCE,
  );
});

test("a service that setup started serves the agent and the gates, and is then ended", async () => {
  const repo = aRepository();
  const alive = "ps -o stat= -p $(cat ~/service) | grep -v Z";
  const setup = `exec > /dev/null 2>&1; ${server(`${repo.root}/service`, "env -i")}`;
  const result = await repo.run(`${alive} && touch x`, { setup, gates: [aGate(alive)] });
  expect(result.gates).toMatchObject([{ passed: true }]);
  await vi.waitFor(() => expect(isRunning(repo.seen("service"))).toBe(false), PATIENCE);
});

/** Lets this much time pass once the agent has printed something. */
function thenWaits(ms: number) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  return { log: () => void setImmediate(() => vi.advanceTimersByTime(ms)) };
}

test("an agent that hangs and ignores SIGTERM is ended at its time, and its work is kept", async () => {
  const script = "trap '' TERM; echo half > b.txt; echo ready; sleep 600";
  const result = await aRepository().run(script, { timeoutMs: HOUR }, thenWaits(HOUR + MINUTE));
  expect(result.failure).toMatchObject({ kind: "timeout", message: expect.stringContaining("after 1h") });
  expect(filesOf(result)).toEqual({ "b.txt": "half\n" });
});

test("a cancelled iteration keeps its work and its notes", async () => {
  const stop = new AbortController();
  const script = "echo half > b.txt; echo Began. >> $RALPH_DIR/progress.md; echo ready; sleep 600";
  const result = await aRepository().run(script, {}, { signal: stop.signal, log: () => stop.abort() });
  expect(result).toMatchObject({ failure: { kind: "cancelled" }, notes: "Began." });
  expect(filesOf(result)).toEqual({ "b.txt": "half\n" });
});

test("an iteration that is cancelled before its agent starts costs nothing", async () => {
  const result = await aRepository().run("touch ran", {}, { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ failure: { kind: "cancelled" }, usage: { costUsd: 0 }, changes: [] });
});

test("a CLI that goes silent is stopped before its time, and its work is kept", async () => {
  const repo = aRepository();
  repo.program("claude", "echo half > b.txt; echo ready; sleep 600");
  const order = { agentChoice: { agent: "claude", model: "" }, timeoutMs: HOUR } as const;
  const result = await repo.run("", order, thenWaits(MAX_SILENCE_MS));
  expect([result.failure?.kind, filesOf(result), result.usage]).toEqual(["silent", { "b.txt": "half\n" }, {}]);
});

test("after kill -9 of the worker, its agent is ended and the work is salvaged", async () => {
  const repo = aRepository();
  const order = repo.order("echo half > b.txt; echo $$ > ~/agent; echo ready; exec sleep 600", { setup: "touch made" });
  expect(await salvage(order, repo.options())).toBeUndefined();

  const script = `const { work } = await import(${JSON.stringify(new URL("../../src/worker/work.ts", import.meta.url))});
    await work(${JSON.stringify(order)}, { ...${JSON.stringify(repo.options())}, log: (t) => t === "ready\\n" && console.log(t) });`;
  const worker = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script]);
  onTestFinished(() => void worker.kill("SIGKILL"));
  await once(worker.stdout, "data");
  worker.kill("SIGKILL");
  await once(worker, "exit");

  const result = await salvage(order, repo.options());
  expect(result?.failure?.kind).toBe("cancelled");
  expect(filesOf(result!)).toEqual({ "b.txt": "half\n" });
  await vi.waitFor(() => expect(isRunning(repo.seen("agent"))).toBe(false), PATIENCE);
});

test("salvage gives an agent's finished turn back as it was, and nothing for another order", async () => {
  const repo = aRepository();
  const script = "touch x; echo '<promise>COMPLETE</promise>'";
  const result = await repo.run(script);
  expect(await salvage(repo.order(script), repo.options())).toEqual({ ...result, seconds: 0 });
  expect(await salvage(repo.order(script, { nonce: "other" }), repo.options())).toBeUndefined();
});
