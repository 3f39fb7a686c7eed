import type { Folder } from "../folder.ts";
import { PINS } from "../workflows/pins.ts";
import { awaitedWorkflows, ralphStep, readWorkflows } from "../workflows/read.ts";
import { TIMER_NAME } from "../workflows/timer.ts";
import { TOOLCHAIN_END, TOOLCHAIN_START } from "../workflows/worker.ts";
import type { WorkflowChoices } from "./generate.ts";

/** The choices that an earlier `ralph setup` left in the workflows, so that the next one keeps them. */
export function installedIn(root: Folder): Partial<WorkflowChoices> {
  const { worker, control } = readWorkflows(root);
  const work = ralphStep(worker, "work");
  if (!worker || !work) return {};
  const block = worker.text.split(TOOLCHAIN_START)[1]?.split(TOOLCHAIN_END);
  const steps = block?.length === 2 ? block[0]?.replace(/^ {6}/gm, "").trim() : undefined;
  return {
    mode: control ? "actions" : "app",
    action: work.step.uses,
    runner: work.job["runs-on"],
    toolchain: steps === undefined ? undefined : [steps].filter(Boolean),
    ciWorkflows: awaitedWorkflows(control),
    enterprise: worker.text.includes(PINS.enterpriseUpload),
  };
}
