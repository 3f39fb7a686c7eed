import picomatch from "picomatch";
import type { Trigger, Workflow } from "./workflow.ts";

export const SAMPLE_BRANCH = "ralph/issue-1";

export type CiEvent = "pull_request" | "push";

/** It prepares a machine for Copilot's agent, and runs on a pull request only to try a change to itself. */
export const isCopilotSetup = ({ file }: Workflow): boolean => /\/copilot-setup-steps\.ya?ml$/.test(file);

/** The events by which a commit on one of Ralph's pull requests starts this workflow. An unknown base passes any filter. */
export function eventsOf(workflow: Workflow, base?: string): CiEvent[] {
  if (isCopilotSetup(workflow)) return [];
  const { pull_request: pull, push } = workflow.on;
  const events: CiEvent[] = [];
  if (pull && (pull.types?.includes("synchronize") ?? true) && (!base || passes(pull, base)))
    events.push("pull_request");
  const onlyTags = (push?.tags ?? push?.["tags-ignore"]) && !(push?.branches ?? push?.["branches-ignore"]);
  if (push && !onlyTags && passes(push, SAMPLE_BRANCH)) events.push("push");
  return events;
}

export const checksRalphsWork = (workflow: Workflow, base?: string): boolean => eventsOf(workflow, base).length > 0;

function passes(trigger: Trigger, branch: string): boolean {
  // In GitHub's patterns, `**` crosses slashes even inside a name.
  const matches = (pattern: string) =>
    pattern !== "" && picomatch.isMatch(branch, [pattern, pattern.replace(/\*\*$/, "*/**")]);
  if (trigger["branches-ignore"]?.some(matches)) return false;
  const decisive = (trigger.branches ?? ["**"]).findLast((pattern) => matches(pattern.replace(/^!/, "")));
  return decisive !== undefined && !decisive.startsWith("!");
}
