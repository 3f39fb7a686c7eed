import { applyDirections } from "./intake/apply-directions.ts";
import { awaitBlockers } from "./intake/await-blockers.ts";
import { handleComment } from "./intake/handle-comment.ts";
import { readLoopHistory } from "./intake/read-background.ts";
import { blockOnChoices, followBase, readChoices } from "./intake/read-choices.ts";
import { readItems } from "./intake/read-items.ts";
import { readText } from "./intake/read-text.ts";
import { blockOnRefusal, blockOnSettings } from "./lifecycle/block.ts";
import { checkRepositories, delegateItems } from "./lifecycle/delegate-items.ts";
import { followMerge } from "./lifecycle/follow-merge.ts";
import { followPullRequest } from "./lifecycle/follow-pull-request.ts";
import { openNextTask } from "./lifecycle/hand-over.ts";
import { addTriggerLabel, closeIdleIssue, stopOrResume, waitWhileInactive } from "./lifecycle/stop-or-resume.ts";
import { updateOnRequest } from "./lifecycle/update-branch.ts";
import { finish } from "./merge/finish.ts";
import { leaveMergeQueue } from "./merge/leave-merge-queue.ts";
import { followHead } from "./results/follow-head.ts";
import { followPatch } from "./results/offer-patch.ts";
import { blockOnItems, restoreGreen } from "./results/restore-green.ts";
import { reword } from "./results/reword.ts";
import { tickBoxes } from "./results/tick-boxes.ts";
import { useResult } from "./results/use-result.ts";
import { cancelOverdueRuns, cancelUnwantedRuns } from "./runs/cancel-runs.ts";
import { settleRuns } from "./runs/settle-runs.ts";
import { startBuilder, startPlanner, startResearchFromHead, waitForWork } from "./runs/start-work.ts";
import type { Rule } from "./step.ts";
import { followProof } from "./verify/prove.ts";
import { verify } from "./verify/verify.ts";
import { watchMerge } from "./watch/watch-merge.ts";

/** The first rule that does something decides the next step. */
export const RULES: Rule[] = [
  // Whatever state the task is in.
  readText,
  readChoices,
  followBase,
  settleRuns,
  cancelOverdueRuns,
  followMerge,
  blockOnRefusal,
  addTriggerLabel,
  stopOrResume,
  handleComment,
  followHead,
  followPatch,
  cancelUnwantedRuns,
  followProof,
  leaveMergeQueue,
  closeIdleIssue,
  blockOnSettings,
  blockOnChoices,
  followPullRequest,
  updateOnRequest,
  openNextTask,
  watchMerge,
  waitWhileInactive,

  // The work.
  awaitBlockers,
  readLoopHistory,
  readItems,
  startResearchFromHead,
  checkRepositories,
  applyDirections,
  restoreGreen,
  reword,
  useResult,
  verify,
  startPlanner,
  delegateItems,
  startBuilder,
  waitForWork,

  // Nothing is left to run.
  tickBoxes,
  blockOnItems,
  finish,
];
