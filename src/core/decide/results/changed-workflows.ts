import type { Run } from "../../task/run.ts";
import type { DecisionContext } from "../context.ts";

/**
 * Whether a run's commit would bring back workflow files that the base has changed since the run began. To GitHub that is
 * writing a workflow, which Ralph may not do. It can happen to a new branch and to a merge of the base.
 */
export function revivesWorkflows({ task, branch, host, tip, fact }: DecisionContext, run: Run): boolean {
  const base = task.branch.head ? run.mergeWith : tip;
  if (host.local || !base || base === branch.base.head) return false;
  const { files } = fact("compare", base, branch.base.head);
  return files.some(({ path, oldPath }) => [path, oldPath].some((name) => name?.startsWith(".github/workflows/")));
}
