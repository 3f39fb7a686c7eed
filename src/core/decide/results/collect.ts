import { builds } from "../../task/names.ts";
import { because } from "../../messages/reasons.ts";
import type { Rule } from "../context.ts";
import { fold } from "./commit-changes.ts";
import { takePlan } from "../runs/plan.ts";
import { takeReview } from "../verify/review.ts";
import { isStaleReview, redo, runOf } from "../runs/runs.ts";
import { mayUseBranch } from "../runs/next-item.ts";
import { block } from "../speak.ts";
import { providerTrouble, retryLater } from "./trouble.ts";

/** Uses the result of a run that has ended, when its turn has come. */
export const collect: Rule = (c) => {
  for (const flight of c.ledger.inFlight.filter(({ settled }) => settled)) {
    if (builds(flight.role) && (c.ledger.trial || !mayUseBranch(c, flight.item))) continue;
    if (isStaleReview(c, flight)) return redo(c, flight, "Set aside: the work changed meanwhile");

    const run = runOf(c, flight);
    if (run.state === "running") return c.lookAgainSoon();
    if (run.state === "lost") return retryLater(c, flight, because.runLost(run.why));
    if (run.state === "refused") {
      redo(c, flight, "The run could not start");
      return block(c, because.refused(run.why));
    }
    const { result } = run;
    if (builds(flight.role)) return fold(c, flight, result);
    return (
      providerTrouble(c, flight, result.failure) ??
      (flight.role === "planner" ? takePlan : takeReview)(c, flight, result)
    );
  }
  return undefined;
};
