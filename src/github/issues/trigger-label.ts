import type { TrackerState } from "../../core/decide/world.ts";
import { lagging } from "../http/errors.ts";
import { readEvents, type Issue, type IssueEvent } from "./issues.ts";
import type { Look } from "../look.ts";
import { LAG_MS } from "../cache.ts";
import { LABEL, OPTION_LABELS } from "../names.ts";

export const opening = ({ author, createdAt }: Issue): IssueEvent => ({
  id: "opened",
  kind: "opened",
  actor: author,
  at: createdAt,
  label: undefined,
  formerTitle: undefined,
});

/** The act that put a label on, while it is on. The labels and their events are separate reads, and either may lag. */
export function labelling(issue: Issue, events: IssueEvent[], label: string): IssueEvent | undefined {
  const acts = events.filter((event) => event.label === label);
  const last = acts.at(-1);
  const isOn = issue.labels.includes(label);
  const recently = (time: number) => Date.now() - time < LAG_MS;
  const eventLags = isOn && last?.kind !== "labeled" && recently(issue.updatedAt);
  const labelLags = !isOn && last?.kind === "labeled" && last.at > issue.updatedAt && recently(last.at);
  if (eventLags || labelLags) throw lagging(`who applied the label ${label}`);
  if (!isOn) return undefined;
  // A label that came with the issue, from a template, is its author's.
  return acts.findLast(({ kind }) => kind === "labeled") ?? opening(issue);
}

export async function readTriggerLabel(look: Look): Promise<TrackerState["triggerLabel"]> {
  const act = labelling(...(await Promise.all([look.issue(), look.events()])), LABEL);
  return (
    act && { id: act.id, at: act.at, by: act.actor.login, allowed: await look.repository.canWrite(act.actor.login) }
  );
}

/** The option labels that a writer applied, to the issue or to its pull request. */
export async function readOptions(look: Look): Promise<TrackerState["options"]> {
  const { repository } = look;
  const [issue, events, pull] = await Promise.all([look.issue(), look.events(), look.pull()]);
  async function chosen(label: string): Promise<boolean> {
    const act = labelling(issue, events, label);
    if (act && (await repository.canWrite(act.actor.login))) return true;
    if (issue.isPull || !pull?.labels.includes(label)) return false;
    const onPull = (await readEvents(repository, pull.number)).findLast((event) => event.label === label);
    return onPull?.kind === "labeled" && repository.canWrite(onPull.actor.login);
  }
  const { autoMerge, plan, research } = OPTION_LABELS;
  const options = await Promise.all([chosen(autoMerge), chosen(plan), chosen(research)]);
  return { autoMerge: options[0], plan: options[1], research: options[2] };
}
