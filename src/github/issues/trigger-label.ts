import type { TrackerState } from "../../core/decide/world.ts";
import { LAG_MS } from "../../core/time.ts";
import { lagging } from "../http/errors.ts";
import { type IssueEvent, readEvents } from "./events.ts";
import type { Issue } from "./issues.ts";
import type { TaskReads } from "../task-reads.ts";
import { LABEL, OPTION_LABELS } from "../names.ts";

export function openedEventOf({ author, createdAt }: Issue): IssueEvent {
  return { id: "opened", kind: "opened", actor: author, at: createdAt, label: undefined, formerTitle: undefined };
}

/** The event that added a label, if the issue still has it. The labels and their events are separate reads, and either may lag. */
export function labelEventOf(issue: Issue, events: IssueEvent[], label: string): IssueEvent | undefined {
  const labelEvents = events.filter((event) => event.label === label);
  const last = labelEvents.at(-1);
  const isOn = issue.labels.includes(label);
  const recently = (time: number) => Date.now() - time < LAG_MS;
  const eventLags = isOn && last?.kind !== "labeled" && recently(issue.updatedAt);
  const labelLags = !isOn && last?.kind === "labeled" && last.at > issue.updatedAt && recently(last.at);
  if (eventLags || labelLags) throw lagging(`who applied the label ${label}`);
  if (!isOn) return undefined;
  // A label that came with the issue, from a template, is its author's.
  return labelEvents.findLast(({ kind }) => kind === "labeled") ?? openedEventOf(issue);
}

export async function readTriggerLabel(reads: TaskReads): Promise<TrackerState["triggerLabel"]> {
  const event = labelEventOf(...(await Promise.all([reads.issue(), reads.labelEvents()])), LABEL);
  if (!event) return undefined;
  const by = event.actor.login;
  return { id: event.id, at: event.at, by, allowed: await reads.repository.canWrite(by) };
}

/** The option labels that a writer applied, to the issue or to its pull request. */
export async function readOptions(reads: TaskReads): Promise<TrackerState["options"]> {
  const { repository } = reads;
  const [issue, events, pull] = await Promise.all([reads.issue(), reads.labelEvents(), reads.pull()]);
  async function chosen(label: string): Promise<boolean> {
    const event = labelEventOf(issue, events, label);
    if (event && (await repository.canWrite(event.actor.login))) return true;
    if (issue.isPull || !pull?.labels.includes(label)) return false;
    const onPull = (await readEvents(repository, pull.number)).findLast((event) => event.label === label);
    return onPull?.kind === "labeled" && repository.canWrite(onPull.actor.login);
  }
  const { autoMerge, plan, research } = OPTION_LABELS;
  const options = await Promise.all([chosen(autoMerge), chosen(plan), chosen(research)]);
  return { autoMerge: options[0], plan: options[1], research: options[2] };
}
