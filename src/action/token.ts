import { info } from "@actions/core";
import { context } from "@actions/github";
import { readCommitChecks } from "../github/checks/check-reads.ts";
import { doctorKeyIn } from "../github/doctor.ts";
import type { Repository } from "../github/repository.ts";
import { tokenProblem } from "../github/token.ts";

/**
 * Does the control job's work, and names the token where that is why it failed. GitHub's own answer is a bare 401 or
 * 404. For `ralph doctor --live` it tries the token in any case, since nothing but this job can read the secret.
 */
export async function explainingToken(repository: Repository, token: string, work: () => Promise<void>): Promise<void> {
  async function requireSoundToken() {
    const problem = await tokenProblem(repository, token.startsWith("ghs_") ? "App" : "RALPH_TOKEN");
    if (problem) throw new Error(`${problem.text} ${problem.fix}`);
  }
  try {
    await work();
  } catch (error) {
    await requireSoundToken();
    throw error;
  }
  const run = context.payload.workflow_run as { head_branch: string; display_title: string } | undefined;
  if (!doctorKeyIn(run?.head_branch, run?.display_title)) return;
  await requireSoundToken();
  await readCommitChecks(repository, context.sha);
  info("The tokens may do all that Ralph needs.");
}
