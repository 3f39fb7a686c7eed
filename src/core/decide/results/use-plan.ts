import { finalJson, planRemarks } from "../../formats/answer.ts";
import type { Result } from "../../formats/result.ts";
import { planComment } from "../../messages/comments.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { readPlan } from "../../task-lists/plan.ts";
import type { Run } from "../../task/run.ts";
import { holdAdded } from "../../task/transitions/holds.ts";
import { planRead, planRejected } from "../../task/transitions/items.ts";
import { outcomeNoted, resultUsed, streaksChanged } from "../../task/transitions/runs.ts";
import { say } from "../say.ts";
import type { Rule } from "../step.ts";
import { askAgain } from "./failed-runs.ts";

export const usePlan =
  (run: Run, result: Result): Rule =>
  ({ task }) => {
    const plan = result.failure ? { problem: result.failure.message } : readPlan(finalJson(result.message));
    if ("problem" in plan) return askAgain(run, plan.problem);
    return [
      resultUsed(run),
      streaksChanged({ malformed: 0 }),
      outcomeNoted(run.iteration, OUTCOMES.planned(plan.items.length)),
      planRead(plan.items),
      // Directions that came while it planned call for another plan, not for this one's approval.
      task.directed ? planRejected() : offerPlan(planRemarks(result)),
    ];
  };

export const offerPlan =
  (remarks?: string): Rule =>
  ({ now }) => [holdAdded({ kind: "plan", since: now }), say("plan", (view) => planComment(view, remarks))];
