import type { Status } from "../../core/task/names.ts";
import type { TrackerState } from "../../core/decide/world.ts";
import { HOUR } from "../../core/time.ts";
import { absentOn, lagging, needs } from "../http/errors.ts";
import type { Mutation } from "../http/mutations.ts";
import { isStateLabel, LABEL, SHOWN_STATES, stateLabel } from "../names.ts";
import type { Repository } from "../repository.ts";
import { Cache, WriteCache } from "../cache.ts";

/** An issue or a pull request. */
interface Labelled {
  number: number;
  nodeId: string;
  labels: string[];
}

/** The first is for an issue, the second for a pull request. */
const PERMISSIONS = ["Issues: write", "Pull requests: write"];

const WRITTEN = [LABEL, ...SHOWN_STATES.map(stateLabel)];

export const labelIds = new Cache<string, string>({ ttl: HOUR });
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

/** With Ralph's own token: the label must start the control job, which one from the job's token does not. */
export async function addTriggerLabel({ rest, at, caches }: Repository, number: number): Promise<void> {
  await rest.issues
    .addLabels({ ...at, issue_number: number, labels: [LABEL] })
    .catch(needs(PERMISSIONS, "add a label"));
  labelWrites.record(caches, [number, LABEL], { was: false, now: true });
}

/** Adds and removes single labels, because replacing the whole set would undo what a person has just done. */
export async function prepareLabels(repository: Repository, places: Labelled[], status: Status | "none") {
  const wanted = SHOWN_STATES.filter((shown) => shown === status).map(stateLabel);
  const changes = places.flatMap((place) => [
    ...place.labels
      .filter((name) => isStateLabel(name) && !wanted.includes(name))
      .map((name) => change(repository, place, name, false)),
    ...wanted.filter((name) => !place.labels.includes(name)).map((name) => change(repository, place, name, true)),
  ]);
  return Promise.all(changes);
}

async function change(repository: Repository, place: Labelled, name: string, isOn: boolean): Promise<Mutation> {
  const { caches } = repository;
  return {
    name: isOn ? "addLabelsToLabelable" : "removeLabelsFromLabelable",
    input: { labelableId: place.nodeId, labelIds: [await labelId(repository, name)] },
    action: isOn ? "add a label" : "remove a label",
    done() {
      labelWrites.record(caches, [place.number, name], { was: !isOn, now: isOn });
      place.labels = [...place.labels.filter((other) => other !== name), ...(isOn ? [name] : [])];
    },
    // The label may have been deleted.
    failed: () => labelIds.delete(caches, name),
  };
}

/** GraphQL takes a label's id, and does not create one that is missing. */
const labelId = (repository: Repository, name: string): Promise<string> =>
  labelIds.fetch(repository.caches, name, async () => {
    const label = { ...repository.at, name };
    const reply =
      (await repository.rest.issues.getLabel(label).catch(absentOn(404))) ??
      (await repository
        .asJob((rest) => rest.issues.createLabel(label))
        .catch(absentOn(422))
        .catch(needs(PERMISSIONS, "create a label")));
    if (!reply) throw lagging(`the label ${name}`);
    return reply.data.node_id;
  });
