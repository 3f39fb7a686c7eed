import { readPlan } from "../../task-lists/plan.ts";
import { finalJson } from "../../formats/answer.ts";
import type { Run } from "../../formats/ledger.ts";
import type { Result } from "../../formats/result.ts";
import { type Case, meanwhile, type Rule, type Step } from "../context.ts";
import { setItems } from "../results/items.ts";
import { order } from "./start-run.ts";
import { offerPlan } from "../intake/read-task.ts";
import { malformed } from "../verify/review.ts";
import { retire } from "./runs.ts";
import { noteRow } from "../speak.ts";

export const plan: Rule = (c) => {
  const { planning, items, inFlight } = c.ledger;
  return planning && !items.length && !inFlight.length
    ? meanwhile(order(c, { role: "planner", commit: c.tip }))
    : undefined;
};

export function takePlan(c: Case, flight: Run, result: Result): Step {
  const read = result.failure ? { problem: result.failure.message } : readPlan(finalJson(result.message));
  if ("problem" in read) return malformed(c, flight, read.problem);
  retire(c, flight);
  c.ledger.streaks.malformed = 0;
  noteRow(c, flight.iteration, { outcome: `Planned ${read.items.length} item${read.items.length === 1 ? "" : "s"}` });
  setItems(c, read.items);
  c.dossier.taskFile = undefined;
  // Directions that came while it planned call for another plan, not for this one's approval.
  if (c.ledger.directed) c.ledger.items = [];
  else offerPlan(c);
  return "again";
}
