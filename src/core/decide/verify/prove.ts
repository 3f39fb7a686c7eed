import { agentChoiceFor } from "../../agents/agent-choice.ts";
import type { Order } from "../../formats/order.ts";
import type { Proof } from "../../formats/proof.ts";
import { INCONCLUSIVE, PROOF_OUTCOMES } from "../../messages/proof.ts";
import { proofFeedback } from "../../prompts/proof.ts";
import type { ProofRun } from "../../task/proof.ts";
import { proofOf, verificationOf } from "../../task/queries.ts";
import { hasEnded, isActive } from "../../task/status.ts";
import type { Verification } from "../../task/task.ts";
import { proofAbandoned, proofRecorded, proofSentBack, proofStarted } from "../../task/transitions/proof.ts";
import { outcomeNoted } from "../../task/transitions/runs.ts";
import type { DecisionContext } from "../context.ts";
import { reject } from "../results/reject.ts";
import { RUN_SLACK } from "../runs/settle-runs.ts";
import { lookAgainAt, meanwhile, perform, type Rule, type Step, wait } from "../step.ts";
import { ownDiff } from "./base.ts";

/** More runs of the command than any proof needs. */
const MAX_COMMAND_RUNS = 12;

const canProve = ({ task }: DecisionContext) => task.workerCapabilities?.includes("proof") === true;

/** Whether the settings ask for a proof that the head does not have yet. */
export function lacksProof(context: DecisionContext): boolean {
  const proof = proofOf(context.task);
  return context.settings.proof.command !== "" && (!proof || (proof.skipped === true && canProve(context)));
}

const inconclusive = (summary: string): Proof => ({ outcome: "inconclusive", summary, runs: [] });

/** Has the whole change proven, beside CI. */
export const startProof: Rule = (context) => {
  const { task, tracker, tip } = context;
  if (!lacksProof(context) || task.proofRun || tracker.paused) return undefined;
  if (canProve(context)) return dispatch(context, {});
  return proofRecorded({ ...inconclusive(INCONCLUSIVE.oldWorker), commit: tip, skipped: true });
};

function dispatch(context: DecisionContext, { isRetry }: Pick<ProofRun, "isRetry">): Step {
  const { task, settings, snapshot, tip, now } = context;
  const { command, tests, timeout } = settings.proof;
  const run = { nonce: snapshot.nonce, seq: task.seq + 1, commit: tip };
  const order: Order = {
    ...run,
    ...{ task: task.id, iteration: task.iteration, attempt: 1, item: task.title, diffFrom: ownDiff(context).mergeBase },
    ...{ setup: settings.setup, env: settings.env, timeoutMs: settings.iterationTimeout },
    proof: { command, tests, timeoutMs: timeout },
    // The format has an agent's part, which a proof leaves empty.
    ...{ role: "reviewer", agentChoice: agentChoiceFor(settings, "reviewer", 0), allowanceUsd: 0, prompt: "" },
    ...{ files: { task: "", progress: "", feedback: "" }, gates: [], baseline: false, skills: [] },
  };
  return [
    proofStarted({ ...run, at: now, location: {}, isRetry }),
    { kind: "start", order, why: "The work is to be proven." },
  ];
}

/** Keeps the outcome of the proof's run. A run that was lost is tried once more, and one for an old head is cancelled. */
export const followProof: Rule = (context) => {
  const { task, tracker, settings, tip, now, fact } = context;
  const run = task.proofRun;
  if (!run) return undefined;
  const cancel = meanwhile(perform({ kind: "cancel", run, why: "The proof is no longer wanted." }));
  if (run.commit !== tip || hasEnded(task)) return [proofAbandoned(), cancel];

  const record = (proof: Proof) => proofRecorded({ ...proof, commit: tip });
  const ended = fact("run", run.nonce);
  if (ended.state === "running") {
    const deadline = run.at + RUN_SLACK + MAX_COMMAND_RUNS * settings.proof.timeout + settings.iterationTimeout;
    return now < deadline ? lookAgainAt(deadline) : [record(inconclusive(INCONCLUSIVE.overdue)), cancel];
  }
  if (ended.state === "finished" && ended.result.proof && !ended.result.failure) return record(ended.result.proof);
  if (tracker.paused || !isActive(task) || !verificationOf(task) || !lacksProof(context)) return proofAbandoned();
  const why = ended.state === "finished" ? (ended.result.failure?.message ?? "it gave no outcome") : ended.why;
  return run.isRetry ? record(inconclusive(INCONCLUSIVE.lost(why))) : dispatch(context, { isRetry: true });
};

/**
 * Waits for the proof of green work, and then goes on with `next`. A builder gets one chance, at no attempt, to answer an
 * outcome that it can do something about. After that the outcome is reported or flagged, so that honest work flows.
 */
export const awaitProof =
  ({ item, iteration }: Verification, { maySendBack }: { maySendBack: boolean }, next: Step): Rule =>
  (context) => {
    const { task, tracker } = context;
    if (lacksProof(context)) return wait(tracker.paused ? { kind: "interrupted" } : { kind: "proving" });
    const proof = proofOf(task);
    if (proof?.outcome !== "unproven" && proof?.outcome !== "failing-test-edited") return next;
    if (!maySendBack || iteration === undefined || task.sentBack?.includes(proof.outcome)) return next;
    const outcome = PROOF_OUTCOMES[proof.outcome];
    return [
      proofSentBack(proof.outcome),
      outcomeNoted(iteration, outcome),
      reject({ item, iteration: undefined, outcome, detail: proofFeedback(proof), fingerprint: proof.outcome }),
    ];
  };
