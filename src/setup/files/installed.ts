import type { Folder } from "../folder.ts";
import { PINS } from "../workflows/pins.ts";
import { ralphStep, readWorkflows } from "../workflows/read.ts";
import { TOOLCHAIN_END, TOOLCHAIN_START } from "../workflows/generate.ts";

export type Hosting = "app" | "actions";

/** The choices that an earlier set-up left in the workflows, so that the next one keeps them. */
export interface Installed {
  mode?: Hosting;
  action?: string;
  runner?: string[];
  toolchain?: string[];
  ciWorkflows?: string[];
  enterprise?: boolean;
}

export function installedIn(root: Folder): Installed {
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
    ciWorkflows: control?.on.workflow_run?.workflows?.map((name) => name.replace(/\\(.)/g, "$1")),
    enterprise: worker.text.includes(PINS.enterpriseUpload),
  };
}
