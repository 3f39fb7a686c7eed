import { readPlan } from "../items/plan.ts";
import { finalJson } from "../model/answer.ts";
import type { Flight } from "../model/ledger.ts";
import type { Result } from "../model/result.ts";
import { type Case, meanwhile, type Rule, type Step } from "./case.ts";
import { setItems } from "./items.ts";
import { order } from "./order.ts";
import { offerPlan } from "./read-task.ts";
import { malformed } from "./review.ts";
import { retire } from "./runs.ts";
import { noteRow } from "./speak.ts";

export const plan: Rule = (c) => {
  const { planning, items, inFlight } = c.ledger;
  return planning && !items.length && !inFlight.length
    ? meanwhile(order(c, { role: "planner", commit: c.tip }))
    : undefined;
};

export function takePlan(c: Case, flight: Flight, result: Result): Step {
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
