import { mkdirSync } from "node:fs";
import { AGENTS } from "../core/agents/clis/index.ts";
import { IterationError } from "./errors.ts";
import { failingAtBaseline, type GateOutcome, runGate } from "./gates.ts";
import type { Job } from "./job.ts";
import { type Journal, writeJournal } from "./journal.ts";
import { aboutDiff, aboutFailures, aboutMerge, aboutSkills } from "./prompt-sections.ts";
import { copySkills, findSkills } from "./skills.ts";
import { ignoreState, writeStateFiles } from "./state-files.ts";
import { recordStart } from "./tree/changes.ts";
import { remove, scratchOf } from "./tree/files.ts";
import { startMerge, watchForStagingAll } from "./tree/merge.ts";

/** Everything that comes before the agent. */
export async function prepare(job: Job): Promise<{ prompt: string; journal: Journal }> {
  const { dir, git, order, host } = job;
  remove(scratchOf(dir));
  mkdirSync(scratchOf(dir), { mode: 0o700 });
  if (!host.checkedOut) await git.bytes(["checkout", "--quiet", "--force", "--detach", order.commit, "--"]);
  const merge = order.mergeWith ? await startMerge(git, order.mergeWith, host.inherit ?? false) : undefined;
  const conflicts = merge?.conflicts ?? [];
  const failedSetup = await runSetup(job, conflicts);
  const failedGates = await failingAtBaseline(order.baseline ? order.gates : [], job);
  const start = job.readOnly ? undefined : await recordStart(job, merge);

  const cli = typeof order.agentChoice.agent === "string" ? AGENTS[order.agentChoice.agent] : undefined;
  writeStateFiles(dir, order);
  if (!cli?.refusesIgnoredFiles) ignoreState(dir);
  if (conflicts.length > 0) await watchForStagingAll(git);
  const diff = order.diffFrom && (await aboutDiff(git, order.diffFrom, order.commit));
  // In their read-only modes, the CLIs lack the tool that loads a skill.
  const { copied, rest } = copySkills(dir, findSkills(dir, order.skills), job.readOnly ? undefined : cli?.skills);
  const journal = { nonce: order.nonce, start, skills: copied };
  writeJournal(dir, journal);

  const sections = [
    order.prompt,
    aboutSkills(dir, rest),
    merge && aboutMerge(conflicts),
    aboutFailures("Setup failed, perhaps on the conflicts. Run it again once they are resolved", failedSetup),
    aboutFailures("Gates that fail before you have changed anything", failedGates),
    diff,
  ];
  return { prompt: sections.filter(Boolean).join("\n\n"), journal };
}

/** Conflict markers in a manifest break `setup`, and fixing those is the agent's job. Any other failure is final. */
export async function runSetup(job: Job, conflicts: string[]): Promise<GateOutcome[]> {
  const { setup: command, timeoutMs } = job.order;
  if (!command) return [];
  job.host.onPhase?.("setup", command);
  job.say(`$ ${command}`);
  // It may start a database for the agent and the gates.
  const outcome = await runGate({ command, timeoutMs }, job, job.over.signal);
  if (outcome.passed) return [];
  if (conflicts.length > 0) return [outcome];
  throw new IterationError(
    "setup",
    `The \`setup\` command failed. Fix it, or the toolchain that it needs.\n\n${outcome.output}`,
  );
}
