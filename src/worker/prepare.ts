import { join } from "node:path";
import { aboutDiff, aboutFailures, aboutMerge, aboutSkills } from "./prompt-sections.ts";
import { AGENTS } from "../core/agents/clis/index.ts";
import { failingAtBaseline, runGate, type GateOutcome } from "./gates.ts";
import { IterationError } from "./errors.ts";
import type { Job } from "./job.ts";
import { writeJournal, type Journal } from "./journal.ts";
import { findSkills, copySkills } from "./skills.ts";
import { ignoreState, writeStateFiles, MAX_STATE_FILE_BYTES, STATE_ROOT } from "./state-files.ts";
import { changesTo, fingerprints } from "./tree/changes.ts";
import { checkOut, gitLinkOf } from "./tree/checkout.ts";
import { emptyFolder, readText } from "./tree/files.ts";
import { startMerge } from "./tree/merge.ts";
import { indexStamp, scratchOf, startSurvey } from "./tree/survey.ts";

/** Everything that comes before the agent. */
export async function prepare(job: Job): Promise<{ prompt: string; journal: Journal }> {
  const { dir, order, host } = job;
  emptyFolder(scratchOf(dir), ["git", "objects", "refs"]);
  await checkOut(dir, order.commit, { keepUntracked: host.keepUntracked });
  await startSurvey(dir, order.commit, order.mergeWith);
  const merge = order.mergeWith ? await startMerge(dir, order.mergeWith) : undefined;
  const merged = merge ? await changesTo(dir, merge.paths) : [];
  const conflicts = merge?.conflicts ?? [];

  const failedSetup = await runSetup(job, conflicts);
  const baseline = order.baseline ? order.gates : [];
  const failedGates = await failingAtBaseline(baseline, job);
  const littered = order.setup || baseline.length > 0 || merge || host.keepUntracked || usesFilters(dir);
  const found = littered && !job.readOnly ? await fingerprints(dir, merge?.paths ?? []) : [];

  const cli = typeof order.casting.agent === "string" ? AGENTS[order.casting.agent] : undefined;
  writeStateFiles(dir, order);
  if (!cli?.shunsIgnored) ignoreState(dir);
  const diff = order.diffFrom && (await aboutDiff(dir, order.diffFrom, order.commit));
  // In their read-only modes, the CLIs lack the tool that loads a skill.
  const { copied, rest } = copySkills(dir, findSkills(dir, order.skills), job.readOnly ? undefined : cli?.skills);
  const outset = { found, merged, copied: [STATE_ROOT, ...copied], indexStamp: indexStamp(dir) };
  const journal = { nonce: order.nonce, outset, conflicts, skills: copied, gitLink: gitLinkOf(dir) };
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
async function runSetup(job: Job, conflicts: string[]): Promise<GateOutcome[]> {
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

/** A filter such as Git LFS makes a file differ from its commit without anyone having changed it. */
const usesFilters = (dir: string): boolean =>
  readText(join(dir, ".gitattributes"), MAX_STATE_FILE_BYTES)?.includes("filter=") ?? false;
