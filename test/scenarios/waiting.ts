import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY, HOUR, MINUTE, startOfNextDay } from "../../src/core/time.ts";
import { TIMER_FILE } from "../../src/setup/workflows/common.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World, type WorldOptions } from "../sandbox/world.ts";

export const timerIsOn = ({ repo }: World) => repo.workflowStates.get(TIMER_FILE).state === "active";

/** It is noon, and `ci.settle` is the default. */
export function aRepositoryAtNoon(sandbox: Sandbox, options: WorldOptions = {}) {
  const { clock } = sandbox.hub;
  clock.skip(startOfNextDay(clock.now()) + 12 * HOUR - clock.now());
  return aRepositoryWithRalph(sandbox, { ...options, settings: { ci: { settle: "30s" }, ...options.settings } });
}

/** What the jobs cost while time passes. GitHub bills each in whole minutes. */
async function billedMinutes(world: World, ms: number, until?: () => unknown) {
  const jobs = () => world.repo.runs.flatMap((run) => run.jobs).filter(({ steps }) => steps.length > 0);
  const earlier = new Set(jobs());
  await world.passesTime(ms, until);
  const later = jobs().filter((job) => !earlier.has(job));
  return later.reduce((sum, { check }) => sum + Math.ceil((check.completedAt - check.startedAt) / MINUTE), 0);
}

/** A stand-in for Claude Code, which at first is out of quota. */
function limitedUntil(dir: string, resetAt: number) {
  const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: resetAt / 1000 } };
  const done = { type: "result", result: "<promise>COMPLETE</promise>", total_cost_usd: 0.1 };
  const script = `#!/bin/sh
if mkdir '${dir}/limited' 2>/dev/null; then echo '${JSON.stringify(limit)}'; exit 1; fi
echo 42 > answer.txt; echo '${JSON.stringify(done)}'
`;
  mkdirSync(dir);
  writeFileSync(join(dir, "claude"), script, { mode: 0o755 });
}

/** A task meets a usage limit, becomes ready, and is left open while nobody does anything. */
export async function limitThenIdle(sandbox: Sandbox, { limitMs, idleDays }: { limitMs: number; idleDays: number }) {
  const { hub } = sandbox;
  const bin = join(hub.dir, `bin-${hub.nextId()}`);
  const world = aRepositoryAtNoon(sandbox, {
    ci: "true",
    settings: { agent: "claude" },
    secrets: { ANTHROPIC_API_KEY: "not-a-key" },
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
  const resetAt = Math.ceil((hub.now() + limitMs) / 1000) * 1000;
  limitedUntil(bin, resetAt);
  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });
  await world.passesTime(HOUR, () => world.ledger()?.status === "waiting");

  const limitMinutes = await billedMinutes(world, resetAt - hub.now());
  await world.passesTime(HOUR, () => !timerIsOn(world));
  const lateMs = world.workerRuns()[1]?.createdAt - resetAt;
  return { world, lateMs, limitMinutes, idleMinutes: await billedMinutes(world, idleDays * DAY) };
}
