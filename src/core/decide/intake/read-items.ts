import { namesOf } from "../../checks/verdict.ts";
import { baseMoved } from "../../task/transitions/branch.ts";
import { listRead, plainTaskRead } from "../../task/transitions/items.ts";
import { baseChecksRead } from "../../task/transitions/verification.ts";
import { checksOf } from "../context.ts";
import { offerPlan } from "../results/use-plan.ts";
import { block } from "../say.ts";
import type { Rule } from "../step.ts";
import { verifyWhole } from "../verify/verify-whole.ts";
import { MAX_TASK_TEXT } from "./read-text.ts";

/** Finds the task's items, before any money is spent. */
export const readItems: Rule = ({ task, branch }) => {
  if (task.items.length || (task.stage === "planning" && task.iteration > 0)) return undefined;
  if ((task.text ?? "").length > MAX_TASK_TEXT) return block({ kind: "text-too-long", limit: MAX_TASK_TEXT });
  return [!task.branch.head && baseMoved(branch.base.head), readList];
};

const readList: Rule = (context) => {
  const { task, branch, tip, fact, prefetch } = context;
  prefetch("checks", task.branch.start);
  const list = branch.adopted ? undefined : fact("list", tip, task.text ?? "");
  if (list && "problem" in list) return block({ kind: "bad-list", message: list.problem });

  const failing = baseChecksRead(
    namesOf(checksOf(context, task.branch.start).filter(({ state }) => state === "failed")),
  );
  const planning = task.stage === "planning";
  if (branch.adopted) return [failing, verifyWhole];
  return list ? [failing, listRead(list), planning && offerPlan()] : [failing, !planning && plainTaskRead()];
};
