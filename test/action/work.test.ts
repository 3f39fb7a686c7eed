import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import type { Order } from "../../src/core/formats/order.ts";
import { aRepository, filesOf } from "../worker/repository.ts";
import { aJob, record, startStep, TOKEN } from "./runner.ts";

const PATIENCE = { timeout: 60_000 };

function aRun(script: string, more: (repo: ReturnType<typeof aRepository>) => Partial<Order> = () => ({})) {
  const repo = aRepository();
  const order = repo.order(script, more(repo));
  return {
    repo,
    order,
    record: (seq?: number, runs?: object[]) => record(repo.root, repo.sh, order, seq, runs),
    start: (env = {}) => startStep({ ...aJob(repo.root, repo.sh, order), ...env }),
  };
}

test("a run carries out its order, and hands over a result, outputs and a summary", async () => {
  const run =
    aRun(`echo two > a.txt; echo '{"costUsd": 0.4}' > $RALPH_DIR/usage.json; env > ~/seen; git config -l >> ~/seen
    echo '::add-mask::x <!-- ralph:ledger {} -->'; echo '<promise>COMPLETE</promise>'`);
  run.record();
  const { code, outputs, result, log, summary } = await run.start().ended;
  expect([code, outputs.status, outputs["cost-usd"]]).toEqual([0, "complete", "0.4"]);
  expect(outputs["result-path"]).toMatch(/\/ralph-result-\w+\/result\.json$/);
  expect(filesOf(result)).toEqual({ "a.txt": "two\n" });
  expect(log).toMatch(/^::stop-commands::(\S+)\n::add-mask::.*\n::\1::\n$/ms);
  expect(summary).toContain("| Fix the till | 4 | command small | complete | 1 | unknown | $0.40 |");
  expect(summary).not.toContain("<!-- ralph:ledger");
  expect(run.repo.seen("seen")).not.toMatch(new RegExp(`${TOKEN}|extraheader|GITHUB_|INPUT_`, "i"));
});

test("a run that is ahead of its record waits for it", async () => {
  const run = aRun("touch x");
  run.record(1, []);
  const trace = join(run.repo.root, "trace");
  const step = run.start({ GIT_TRACE: trace });
  await vi.waitFor(() => expect(run.repo.seen("trace").split("for-each-ref").length).toBeGreaterThan(2), PATIENCE);
  run.record();
  expect(filesOf((await step.ended).result)).toEqual({ x: "" });
});

test.each([
  ["another nonce won the record", {}, [{ nonce: "other" }]],
  ["the record names another run", {}, [{ run: { id: "901" } }]],
  ["the order was cancelled since", {}, [{ cancelled: true }]],
  ["the order is over", {}, []],
  ["it is a re-run", { GITHUB_RUN_ATTEMPT: "2" }, [{}]],
])("a run ends unpaid, successfully and with no result when %s", async (_, env, runs) => {
  const run = aRun("touch ~/ran");
  run.record();
  run.record(10, runs);
  const { code, outputs, log } = await run.start(env).ended;
  expect([code, outputs]).toEqual([0, { status: "skipped" }]);
  expect(log).toContain("Nothing was run or spent.");
  expect(existsSync(join(run.repo.root, "ran"))).toBe(false);
});

test("a merge gets the history that a shallow checkout lacks", async () => {
  const run = aRun("true", ({ sh }) => {
    const tips = sh(`git checkout -qb work; touch mine; git add -A; git commit -qm mine; git checkout -q main
      touch theirs; git add -A; git commit -qm theirs; git rev-parse work main`);
    const [commit, mergeWith] = tips.split("\n");
    return { commit, mergeWith };
  });
  run.record();
  const { result } = await run.start().ended;
  expect([result.failure, filesOf(result)]).toEqual([undefined, { mine: "" }]);
});

test("a commit that cannot be fetched is nobody's fault, and costs nothing", async () => {
  const run = aRun("true", () => ({ commit: "1".repeat(40) }));
  run.record();
  expect((await run.start().ended).result).toMatchObject({ failure: { kind: "outage" }, usage: { costUsd: 0 } });
});

test("a cancelled run still hands over its work", async () => {
  const run = aRun("touch x; echo ready; sleep 600");
  run.record();
  const step = run.start();
  await vi.waitFor(() => expect(step.log()).toContain("ready"), PATIENCE);
  step.child.kill("SIGINT");
  step.child.kill("SIGTERM");
  const { result } = await step.ended;
  expect([result.failure.kind, filesOf(result)]).toEqual(["cancelled", { x: "" }]);
});

test.each([
  [{ INPUT_ORDER: "$(whoami)" }, "::error::The input `order` is not one of Ralph's."],
  [{ INPUT_COMMAND: "play" }, "::error::The input `command` must be `work` or `control`, but it is `play`."],
])("a bad input fails the step and says why: %o", async (env, reason) => {
  expect(await aRun("true").start(env).ended).toMatchObject({ code: 1, log: expect.stringContaining(reason) });
});
