import { posix } from "node:path";
import { checksRalphsWork } from "../../core/ci-workflows/triggers.ts";
import { usesAction } from "../../core/ci-workflows/workflow.ts";
import { awaitedWorkflows, ralphStep } from "../workflows/read.ts";
import { CONTROL_FILE } from "../workflows/common.ts";
import { error, note, REWRITE, warning, type Findings, type Checkout } from "./finding.ts";

/** That the workflows can be read, and that the Action which they name is there. */
export function* checkFiles({ root, worker, control, others, ignored }: Checkout): Findings {
  for (const { file, parseError } of [worker, control, ...others].filter((workflow) => workflow !== undefined)) {
    if (parseError) yield error("workflow-invalid", `${file} is not a valid workflow: ${parseError}.`, "Fix its YAML.");
  }
  const actions = new Set(
    [ralphStep(worker, "work"), ralphStep(control, "control")].flatMap((found) => found?.step.uses ?? []),
  );
  for (const action of actions) {
    const copied = action.startsWith("./");
    if (copied && !["action.yml", "dist/action.js"].every((file) => root.has(posix.join(action, file)))) {
      const text = `The Action in ${action} is missing or incomplete.`;
      yield error("action-missing", text, "Run `ralph setup` to copy it again.");
    } else if (!copied && !/@[\da-f]{40}$/.test(action)) {
      yield note("action-unpinned", `${action} can change under you.`, "Name a full commit SHA after the @.");
    }
  }
  if (actions.size > 1)
    yield warning("action-differs", "The two workflows use different copies of Ralph.", "Give both the same `uses:`.");
  if (ignored.length > 0) {
    const text = `Git ignores ${ignored.join(", ")}, so GitHub will not have it.`;
    yield error("files-ignored", text, "Add it with `git add --force`.");
  }
}

export function* checkControl({ worker, control, others, base }: Checkout): Findings {
  if (!control) {
    if (worker) {
      const text = `There is no ${CONTROL_FILE}, so an App must be running.`;
      yield note("app-mode", text, "To need no server, run `ralph setup --mode actions`.");
    }
    return;
  }
  if (control.parseError) return;
  const found = ralphStep(control, "control");
  if (!found) return yield error("control-step", `${CONTROL_FILE} has no step with \`command: control\`.`, REWRITE);

  if (!/steps\.|secrets\.(?!GITHUB_TOKEN)/i.test(found.step.with.token ?? "")) {
    const text = "The control job writes with GITHUB_TOKEN, whose pushes start no CI.";
    yield error("control-token", text, "Give `token` an App's token or `${{ secrets.RALPH_TOKEN }}`.");
  }
  const checkouts = found.job.steps.filter((step) => usesAction(step, "actions/checkout"));
  if (checkouts.some((step) => !step.with.ref?.includes("default_branch") && step.with.ref !== (base ?? "main"))) {
    const fix = "Give its checkout `ref: ${{ github.event.repository.default_branch }}`.";
    yield error("control-checkout", "The control job can write, and may check out the agent's code.", fix);
  }
  const ci = others.filter((workflow) => checksRalphsWork(workflow, base));
  for (const { name } of worker && !worker.parseError ? [worker, ...ci] : ci) {
    if (awaitedWorkflows(control)?.includes(name)) continue;
    const text = `The control job does not wake when ${name} ends, so each iteration would wait for a scheduled run.`;
    const fix = `Add ${JSON.stringify(name)} to \`on.workflow_run.workflows\` in ${CONTROL_FILE}.`;
    yield error("control-asleep", text, fix);
  }
}
