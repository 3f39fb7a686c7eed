import { because } from "../../messages/reasons.ts";
import { hasConflict, startFromBase } from "../verify/base.ts";
import { meanwhile, type Rule } from "../context.ts";
import { keepHouse } from "../results/commits.ts";
import { allDone, itemsThatAre, specOf } from "../results/items.ts";
import { order } from "./start-run.ts";
import { blockOnItems } from "../results/restore.ts";
import { mayUseBranch, nextItem } from "./next-item.ts";
import { block } from "../speak.ts";
import { withBoxes } from "../results/task-file.ts";

/** Sends a builder to the next item that is ready. */
export const build: Rule = (c) => {
  const { ledger } = c;
  const item = nextItem(c);
  if (!item) return undefined;
  const onHead = mayUseBranch(c, item.id);
  if (!ledger.head && !ledger.inFlight.length) startFromBase(c);
  // Another item's unfinished work is no ground to build on.
  const commit = onHead ? c.tip : ledger.green;
  if (!commit) return undefined;
  const merges = (ledger.holder === item.id || (onHead && !ledger.inFlight.length)) && hasConflict(c);
  const researches = ledger.mode === "research" || specOf(c, item.id).research;
  const role = researches && !merges ? "researcher" : "builder";
  return meanwhile(order(c, { role, item, commit, mergeWith: merges ? c.branch.base.head : undefined }));
};

/** While anything is under way, that is the task's state. */
export const underWay: Rule = (c) => {
  const { hold, trial } = c.ledger;
  if (c.running.length) c.waits.unshift({ status: "running", reason: because.working(c, c.running) });
  if (hold?.kind === "plan") c.wait("waiting", because.held(c, hold));
  return c.waits.length || trial ? "wait" : undefined;
};

/** With nothing left to run, the task file catches up with the ledger. */
export const tickBoxes: Rule = (c) => {
  const changes = c.hasWork ? withBoxes(c, c.tip, []) : [];
  return changes.length ? keepHouse(c, "ticks", c.tip, changes) : undefined;
};

export const stuck: Rule = (c) => {
  if (allDone(c)) return undefined;
  return itemsThatAre(c, "blocked").length ? blockOnItems(c) : block(c, because.deadlocked);
};
