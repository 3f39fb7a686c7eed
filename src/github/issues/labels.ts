import type { Status } from "../../core/task/names.ts";
import type { TrackerState } from "../../core/decide/world.ts";
import type { Rest } from "../http/client.ts";
import { absentOn, needs } from "../http/errors.ts";
import { isStateLabel, LABEL, SHOWN_STATES, stateLabel } from "../names.ts";
import type { Repository } from "../repository.ts";
import { WriteCache } from "../cache.ts";

/** An issue or a pull request. */
interface Labelled {
  number: number;
  labels: string[];
}

/** The first is for an issue, the second for a pull request. */
const PERMISSIONS = ["Issues: write", "Pull requests: write"];

const WRITTEN = [LABEL, ...SHOWN_STATES.map(stateLabel)];

const labelWrites = new WriteCache<[number: number, label: string], boolean>();

export const correctedLabels = ({ caches }: Repository, number: number, labels: string[]): string[] => [
  ...labels.filter((label) => !WRITTEN.includes(label)),
  ...WRITTEN.filter((label) => labelWrites.correct(caches, [number, label], labels.includes(label))),
];

export function statusShownOn(places: Labelled[]): TrackerState["shown"]["status"] {
  const shown = places.map(({ labels }) => labels.filter(isStateLabel).join());
  if (shown.every((labels) => labels === "")) return "none";
  return SHOWN_STATES.find((status) => shown.every((labels) => labels === stateLabel(status))) ?? "mixed";
}

export async function addLabel(repository: Repository, number: number, label: string): Promise<void> {
  const { at, caches } = repository;
  const add = (rest: Rest) => rest.issues.addLabels({ ...at, issue_number: number, labels: [label] });
  // The trigger label must start the control job, which a label from the job's own token does not.
  await (isStateLabel(label) ? repository.asJob(add) : add(repository.rest)).catch(needs(PERMISSIONS, "add a label"));
  labelWrites.record(caches, [number, label], { was: false, now: true });
}

/** Adds and removes single labels, because replacing the whole set would undo what a person has just done. */
export async function markStatus(repository: Repository, place: Labelled, status: Status | "none"): Promise<void> {
  const { at, caches } = repository;
  const wanted = SHOWN_STATES.filter((shown) => shown === status).map(stateLabel)[0];
  for (const name of place.labels.filter((label) => isStateLabel(label) && label !== wanted)) {
    await repository
      .asJob((rest) => rest.issues.removeLabel({ ...at, issue_number: place.number, name }))
      .catch(absentOn(404))
      .catch(needs(PERMISSIONS, "remove a label"));
    labelWrites.record(caches, [place.number, name], { was: true, now: false });
  }
  if (wanted && !place.labels.includes(wanted)) await addLabel(repository, place.number, wanted);
  place.labels = [...place.labels.filter((label) => !isStateLabel(label)), ...(wanted ? [wanted] : [])];
}
