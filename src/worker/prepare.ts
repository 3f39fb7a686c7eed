import { mkdirSync } from "node:fs";
import { AGENTS } from "../core/agents/clis/index.ts";
import { saveAttachments } from "./attachments.ts";
import { aboutCi } from "./ci-commands.ts";
import { IterationError } from "./errors.ts";
import { failingAtBaseline, type GateOutcome, runSetup } from "./gates.ts";
import { aboutInstructions } from "./instructions.ts";
import type { Job } from "./job.ts";
import { type Journal, writeJournal } from "./journal.ts";
import { aboutFailures, aboutMerge, aboutSkills } from "./prompt-sections.ts";
import { aboutDiff } from "./review-diff.ts";
import { copySkills, findSkills } from "./skills.ts";
import { ignoreState, writeStateFiles } from "./state-files.ts";
import { recordStart } from "./tree/changes.ts";
import { remove, scratchOf } from "./tree/files.ts";
import { type Merge, startMerge, watchForStagingAll } from "./tree/merge.ts";

const SETUP_ON_CONFLICTS = "Setup failed, perhaps on the conflicts. Run it again once they are resolved";
const SETUP_ON_BRANCH = "Setup passes on the base and fails on this branch. Fix that first, and run it again";

/** Everything that comes before the agent. */
export async function prepare(job: Job): Promise<{ prompt: string; journal: Journal }> {
  const { dir, git, order, host } = job;
  remove(scratchOf(dir));
  mkdirSync(scratchOf(dir), { mode: 0o700 });
  const { merge, failedSetup } = await setUp(job);
  const conflicts = merge?.conflicts ?? [];
  const failedGates = await failingAtBaseline(order.baseline ? order.gates : [], job);
  const start = job.readOnly ? undefined : await recordStart(job, merge);

  const cli = typeof order.agentChoice.agent === "string" ? AGENTS[order.agentChoice.agent] : undefined;
  writeStateFiles(dir, order);
  if (!cli?.refusesIgnoredFiles) ignoreState(dir);
  if (conflicts.length > 0) await watchForStagingAll(git);
  const diff = order.diffFrom && (await aboutDiff(git, order.diffFrom, order));
  const attachments = host.github && (await saveAttachments(dir, order.attachments ?? [], host.github, host.signal));
  // In their read-only modes, the CLIs lack the tool that loads a skill.
  const { copied, rest } = copySkills(dir, findSkills(dir, order.skills), job.readOnly ? undefined : cli?.skills);
  const baselineFailures =
    order.baseline && order.baselineFailures ? failedGates.map((gate) => gate.fingerprint) : undefined;
  const journal = { nonce: order.nonce, start, skills: copied, setupFailed: !!failedSetup, baselineFailures };
  writeJournal(dir, journal);

  const sections = [
    order.prompt,
    await aboutInstructions(job, cli),
    attachments,
    !job.readOnly && (await aboutCi(dir)),
    aboutSkills(dir, rest),
    merge && aboutMerge(conflicts),
    failedSetup && aboutFailures(conflicts.length ? SETUP_ON_CONFLICTS : SETUP_ON_BRANCH, [failedSetup]),
    aboutFailures("Gates that fail before you have changed anything", failedGates),
    diff,
  ];
  return { prompt: sections.filter(Boolean).join("\n\n"), journal };
}

/** Makes the work tree ready. A `setup` that fails for the conflicts, or for the branch's own work, is the agent's to fix. */
export async function setUp(job: Job): Promise<{ merge?: Merge; failedSetup?: GateOutcome }> {
  const { git, order, host } = job;
  const mergeBase = async () => (order.mergeWith ? startMerge(git, order.mergeWith, host.inherit ?? false) : undefined);
  if (!host.checkedOut) await git.checkOut(order.commit);
  const merge = await mergeBase();
  const setup = order.setup ? await runSetup(job) : undefined;
  if (!setup || setup.passed) return { merge };
  if (merge?.conflicts.length) return { merge, failedSetup: setup };
  if (await passesOnBase(job)) return { merge: await mergeBase(), failedSetup: setup };
  throw new IterationError(
    "setup",
    `The \`setup\` command failed. Fix it, or the toolchain that it needs.\n\n${setup.output}`,
  );
}

/** It runs in place, since `setup` may need what the workflow's earlier steps left there. */
async function passesOnBase(job: Job): Promise<boolean> {
  const { base, commit } = job.order;
  if (!base || base === commit) return false;
  job.say("Trying `setup` on the base, to see whether this branch broke it.");
  await job.git.checkOut(base);
  return (await runSetup(job).finally(() => job.git.checkOut(commit))).passed;
}
