import { doctorKeyIn, type Receipt } from "../src/github/doctor.ts";
import type { Delivery } from "./wakeups.ts";

/** What `ralph doctor --live` waits to be told, if this webhook is the end of its run or of a check on its branch. */
export function receiptFor({ name, payload }: Delivery): Receipt | undefined {
  function receipt(kind: Receipt["kind"], id: number, ...names: (string | null | undefined)[]) {
    const key = doctorKeyIn(...names);
    return key ? { key, kind, id } : undefined;
  }
  if (name === "workflow_run" && payload.action === "completed") {
    const run = payload.workflow_run;
    return receipt("run", run.id, run.head_branch, "display_title" in run ? run.display_title : undefined);
  }
  if (name === "check_run" && payload.action === "completed" && payload.check_run.app?.slug !== "github-actions")
    return receipt("check", payload.check_run.id, payload.check_run.check_suite.head_branch);
  if (name === "status" && payload.state !== "pending")
    return receipt("status", payload.id, ...payload.branches.map((branch) => branch.name));
  return undefined;
}
