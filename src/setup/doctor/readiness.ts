import { usesAction } from "../../core/ci-workflows/workflow.ts";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { installedIn } from "../files/installed.ts";
import { detectProject } from "../project.ts";
import { WORKER_FILE } from "../workflows/common.ts";
import { ralphStep } from "../workflows/read.ts";
import { type Checkout, type Findings, note, warning } from "./finding.ts";

const AFRESH = `delete it and ${SETTINGS_FILE}, and run \`ralph setup\` to take them from CI`;

/** That the worker can build and check the project. `ralph setup` says the same. */
export function* checkReadiness({ root, worker, settings }: Pick<Checkout, "root" | "worker" | "settings">): Findings {
  const work = ralphStep(worker, "work");
  if (!work) return;
  const { job, step } = work;
  const ci = detectProject(root.root);
  const before = job.steps.slice(0, job.steps.indexOf(step));
  const needsNone = /^\s*# *none\b/im.test(installedIn({ worker, others: [] }).worker?.toolchain?.join() ?? "");
  if (!needsNone && !job.container && before.every((one) => usesAction(one, "actions/checkout"))) {
    const text = "The worker has no toolchain: the agent gets only what the runner comes with";
    const ciHasMore = ci.toolchain.length > 0 || ci.environment.container !== undefined;
    const fix = `Put the steps that install it between the marks in ${WORKER_FILE}`;
    const none = "If the project needs none, write `# none` between the marks.";
    if (ci.sources.length > 0 && !ciHasMore) yield note("no-toolchain", `${text}, as CI does.`);
    else yield warning("no-toolchain", `${text}.`, ciHasMore ? `${fix}, or ${AFRESH}. ${none}` : `${fix}. ${none}`);
  }
  if (settings.gates.length === 0) {
    const text = "There is no gate, so the agent learns of each mistake only from CI.";
    yield warning("no-gate", text, `Name a quick test command under \`gates\` in ${SETTINGS_FILE}.`);
  }
}
