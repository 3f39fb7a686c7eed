import { mkdirSync } from "node:fs";
import type { Proof, ProofRequest } from "../../core/formats/proof.ts";
import { filesToRun, takesFiles } from "../../core/proof/files.ts";
import { Inconclusive, judge, type Judgement } from "../../core/proof/judge.ts";
import { classifierOf } from "../../core/proof/paths.ts";
import { splitChange } from "../../core/proof/split.ts";
import { clip } from "../../core/text/sanitize.ts";
import { isModelKey } from "../environment.ts";
import { IterationError, messageOf } from "../errors.ts";
import { gitIn, type Workspace, workspaceOf } from "../job.ts";
import type { WorkOptions } from "../options.ts";
import { diff } from "../../git/entries.ts";
import { remove, scratchOf } from "../tree/files.ts";
import { Runs } from "./runs.ts";
import { mixTree, readChange } from "./trees.ts";
import { openWorkTree } from "./work-tree.ts";

const MAX_SUMMARY = 900;

/** The change from `base` to `head`, and how to test it. */
export interface ProofJob extends ProofRequest {
  base: string;
  head: string;
  setup: string;
  /** The names in the setting `env`. */
  env: string[];
  totalMs: number;
}

/** Runs the tests with and without a change. Any trouble is `inconclusive`. Throws `IterationError` when cancelled. */
export async function prove(job: ProofJob, host: WorkOptions): Promise<Proof> {
  const allowed = job.env.filter((name) => !isModelKey(name, host.env));
  const workspace = workspaceOf(host, allowed);
  const runs: Proof["runs"] = [];
  const judgement = await runAndJudge(job, workspace, runs).catch((error: unknown): Judgement => {
    if (error instanceof IterationError) throw error;
    const summary = error instanceof Inconclusive ? error.message : `The proof could not run: ${messageOf(error)}`;
    return { outcome: "inconclusive", summary: clip(workspace.secrets.redact(summary), MAX_SUMMARY) };
  });
  workspace.say(`Outcome: ${judgement.outcome}. ${judgement.summary}`);
  return { ...judgement, runs };
}

async function runAndJudge(job: ProofJob, workspace: Workspace, evidence: Proof["runs"]): Promise<Judgement> {
  const { base, head } = job;
  const git = gitIn(workspace);
  remove(scratchOf(workspace.dir));
  mkdirSync(scratchOf(workspace.dir), { mode: 0o700 });
  const kindOf = classifierOf(job.tests, job.command);
  const differences = await diff(git, "diff-tree", base, head);
  const split = splitChange(await readChange(git, differences, kindOf));
  const trees = {
    base: await git.text(["rev-parse", `${base}^{tree}`]),
    head: await git.text(["rev-parse", `${head}^{tree}`]),
    oldTests: await mixTree(git, head, differences, split.trees.oldTests),
    newTests: await mixTree(git, head, differences, split.trees.newTests),
    newTestsAndPackages: await mixTree(git, head, differences, split.trees.newTestsAndPackages),
  };
  const testsIn = async (tree: string) =>
    (await git.list(["ls-tree", "-r", "-z", "--name-only", tree])).filter((path) => kindOf(path) === "test");
  const all = { base: await testsIn(base), head: await testsIn(head) };
  const files = filesToRun(split.tests, all);
  const addsFirstTests =
    all.base.length === 0 &&
    all.head.length > 0 &&
    split.tests.every(({ status, kind }) => status === "added" || kind === "manifest");
  const hasTests = takesFiles(job.command)
    ? { base: files.base.length > 0, head: files.head.length > 0 }
    : { base: !addsFirstTests, head: true };

  const workTree = await openWorkTree(git, head);
  const runs = new Runs(workspace, workTree, { ...job, trees, files }, evidence);
  try {
    return await judge(split, { run: runs.run, confirm: runs.confirm, hasTests });
  } finally {
    runs.end();
    await workTree.restore();
  }
}
