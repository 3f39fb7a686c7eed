import { digestText } from "../../ci-logs/digest.ts";
import { diagnosisIn, finalWords } from "../../formats/answer.ts";
import type { Result } from "../../formats/result.ts";
import { questionComment } from "../../messages/comments.ts";
import { FAILURES, OUTCOMES } from "../../messages/outcomes.ts";
import { ADVICE, CHANGES_REQUESTED, withEarlier } from "../../prompts/feedback.ts";
import { WHOLE } from "../../task/item.ts";
import { hasCommits, isList, itemOf, tipOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import type { Task } from "../../task/task.ts";
import { diagnosisNoted } from "../../task/transitions/attempts.ts";
import { verificationStarted, workCommitted } from "../../task/transitions/branch.ts";
import { progressNoted, remarksHandled, requestAnswered } from "../../task/transitions/conversation.ts";
import { holdAdded } from "../../task/transitions/holds.ts";
import { itemDeferred, listEdited } from "../../task/transitions/items.ts";
import { buildCounted, outcomeNoted, resultUsed } from "../../task/transitions/runs.ts";
import { isSame } from "../../task/transitions/transition.ts";
import { gatesRan } from "../../task/transitions/verification.ts";
import { editList, sharedVerdict } from "../runs/next-item.ts";
import { block, say } from "../say.ts";
import type { Rule, Step } from "../step.ts";
import { unlessProviderFailed } from "./failed-runs.ts";
import { learn } from "./lessons.ts";
import { reject } from "./reject.ts";
import { keepText } from "./reword.ts";
import { afterAnswer, isDueToReply, reply } from "./reply.ts";

/** How many items one iteration may add. */
const MAX_ADDED = 10;
const MAX_QUESTION = 2000;
/** Anything shorter, such as "Done.", explains nothing. */
const MIN_EVIDENCE = 40;

/** Decides what a builder's result means, once its changes (if any) are on the branch as `commit`. */
export const useChanges =
  (run: Run, result: Result, commit: { sha: string; parent: string } | undefined): Rule =>
  ({ task }) => {
    if (!itemOf(task, run.item)) return resultUsed(run);
    return [
      resultUsed(run),
      progressNoted(`Iteration ${run.iteration}${run.item === WHOLE ? "" : `, item ${run.item}`}`, result.notes),
      keepText(result),
      gatesRan(result),
      run.attempt >= task.maxAttempts && diagnosisNoted(run.item, diagnosisIn(result)),
      commit && workCommitted(run, commit),
      learn(result),
      unlessProviderFailed(run, result, [buildCounted(), useStatus(run, result, commit?.sha)]),
    ];
  };

const useStatus =
  (run: Run, result: Result, commit: string | undefined): Rule =>
  ({ task }) => {
    const { item, iteration } = run;
    const { failure, status } = result;
    const words = (result.question || finalWords(result) || result.notes).trim().slice(-MAX_QUESTION);
    const explained = (detail: string) => withEarlier(detail, commit ? undefined : task.feedback[item]);
    if (failure) {
      const detail = explained(`${ADVICE[failure.kind] ?? ""}\n\n${failure.message}`);
      return reject({ item, iteration, outcome: FAILURES[failure.kind], detail, fingerprint: failure.kind });
    }
    if (status === "error")
      return [outcomeNoted(iteration, OUTCOMES.gaveUp), block({ kind: "agent-error", message: words })];
    if (status === "waiting") return askPeople(run, words || OUTCOMES.noQuestion);
    if (isAlreadyDone(task, result)) return askPeople(run, OUTCOMES.alreadyDone(words));
    // A test that is meant to fail would fail the gates too.
    const gate = sharedVerdict(task, item) ? undefined : result.gates.find((one) => !one.passed && !one.asAtBaseline);
    if (!gate) return sendToVerification(task, run, result, commit);
    const { fingerprint } = digestText(gate.command, gate.output);
    // Gates run only on what changed, so an iteration that changes nothing would get past one that failed.
    return reject({
      item,
      iteration,
      outcome: OUTCOMES.gateFailed([gate.command]),
      detail: explained(gate.output),
      fingerprint,
      needsChange: true,
    });
  };

const askPeople =
  ({ item, iteration }: Run, text: string): Rule =>
  ({ now }) => {
    const question = { kind: "question", since: now, item, text } as const;
    return [
      outcomeNoted(iteration, OUTCOMES.asked),
      holdAdded(question),
      say("question", (view) => questionComment(view, question)),
    ];
  };

/** A builder that explains why a plain task needs no change would only say so again. A loop may have nothing to do. */
function isAlreadyDone(task: Task, result: Result): boolean {
  const isPlain = !isList(task) && !task.origin?.loop && task.iterations === "until-complete";
  const hasEvidence = (result.question || finalWords(result)).length >= MIN_EVIDENCE;
  return isPlain && result.status === "complete" && !hasCommits(task) && hasEvidence;
}

function sendToVerification(task: Task, run: Run, result: Result, commit: string | undefined): Step {
  const { item, iteration } = run;
  const reworded = task.branch.head?.reworded;
  // A new title or description is work too, but an agent that is stuck could go on rewording for ever.
  const changed = commit !== undefined || (reworded?.iteration === iteration && !reworded.again);
  const complete = result.status === "complete";
  // An agent may add items. It may drop and reorder them only on a writer's directions.
  const edited =
    result.items && editList(task, { ...(run.directed && result.items), add: result.items.add?.slice(0, MAX_ADDED) });
  const editsList = edited && "items" in edited && !isSame(edited.items, task.specs);
  const request = isDueToReply(task, run) ? task.request : undefined;
  const hasOnlyWords = request !== undefined && !request.since && !commit && !editsList;
  const isAnswer = hasOnlyWords && !request.needsChange;
  const steps: Step[] = [
    isAnswer && requestAnswered(task.threads[0]),
    isDueToReply(task, run) && (changed || complete || hasOnlyWords) && reply(result, { isAnswer }),
    (complete || isAnswer) && remarksHandled(run),
    edited &&
      ("problem" in edited
        ? progressNoted("The changes in items.json were refused", edited.problem)
        : listEdited(edited.items)),
  ];

  const judgedWith = sharedVerdict(task, item);
  if (judgedWith && (changed || complete)) {
    return [steps, outcomeNoted(iteration, OUTCOMES.deferred(judgedWith)), complete && itemDeferred(item)];
  }
  if (!changed && !complete && editsList) return [steps, outcomeNoted(iteration, OUTCOMES.listChanged)];
  if (isAnswer)
    return [steps, afterAnswer(task, run, { complete: complete || request.completeAt === tipOf(task), changed })];
  if (hasOnlyWords && !changed) {
    const rejection = { outcome: OUTCOMES.nothingChanged, detail: CHANGES_REQUESTED, fingerprint: "nothing changed" };
    return [steps, reject({ item, iteration, ...rejection, needsChange: true })];
  }
  return [
    steps,
    verificationStarted({ item, iteration, complete, changed }),
    outcomeNoted(iteration, changed ? OUTCOMES.committed : OUTCOMES.unchanged),
  ];
}
