import type { Repo } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import { absentOn, explained, lagging, needs, outcomeUnknown, says, statusOf, errorMessage } from "../http/errors.ts";
import type { Mutation } from "../http/mutations.ts";
import { Cache } from "../cache.ts";
import {
  bodyWrites,
  draftWrites,
  findPull,
  newPulls,
  pullOf,
  pullsByBranch,
  readPull,
  stateWrites,
  type Pull,
} from "./pulls.ts";
import type { Repository } from "../repository.ts";
import { reworded, withSection } from "../issues/section.ts";
import { HOUR, LAG_MS } from "../../core/time.ts";

const PERMISSION = "Pull requests: write";

/** By branch: when GitHub first said that it has a pull request which Ralph cannot find. */
const takenSince = new Cache<string, number>({ ttl: HOUR });

type NewPull = Parameters<Repo["openPullRequest"]>[0] & { branch: string };

/** Opens the branch's pull request, or reopens the one that was found. */
export async function openPull(repository: Repository, request: NewPull, found?: Pull): Promise<Pull> {
  const { rest, at } = repository;
  const existing = found?.state === "closed" ? await reopen(repository, found) : found;
  const body = withSection(request.description, request.report);
  const pull =
    existing?.state === "open" ? existing : await createPull(repository, { ...request, body }, request.pr.draft);
  const labels = request.pr.labels.filter((label) => !pull.labels.includes(label.toLowerCase()));
  if (labels.length > 0) {
    const add = () => rest.issues.addLabels({ ...at, issue_number: pull.number, labels });
    // Once the pull request exists nothing asks for its labels again, and adding them twice is harmless.
    await add().catch(add).catch(absentOn(422)).catch(needs(PERMISSION, "label the pull request"));
  }
  return pull;
}

/** Undefined where GitHub will not, as after the branch was deleted and made anew. */
async function reopen({ rest, at, caches }: Repository, pull: Pull): Promise<Pull | undefined> {
  const reply = await rest.pulls
    .update({ ...at, pull_number: pull.number, state: "open" })
    .catch(absentOn(422))
    .catch(needs(PERMISSION, "reopen the pull request"));
  if (reply) stateWrites.record(caches, pull.number, { was: "closed", now: "open" });
  return reply && pullOf(reply.data);
}

export async function createPull(
  repository: Repository,
  request: { branch: string; base: string; title: string; body: string },
  draft: boolean,
): Promise<Pull> {
  const { rest, at, caches } = repository;
  const { branch, base, title, body } = request;
  try {
    const pull = pullOf((await rest.pulls.create({ ...at, head: branch, base, title, body, draft })).data);
    pullsByBranch.set(caches, branch, pull.number);
    return newPulls.set(caches, pull.number, pull);
  } catch (error) {
    if (draft && says(error, /draft pull requests are not supported/i)) return createPull(repository, request, false);
    if (outcomeUnknown(error) || says(error, /already exists/i)) {
      const pull = await findPull(repository, branch);
      if (pull?.state === "open") return pull;
      if (outcomeUnknown(error)) throw error;
      const since = takenSince.get(caches, branch) ?? takenSince.set(caches, branch, Date.now());
      if (Date.now() - since < LAG_MS) throw lagging("the pull request");
      throw new PermanentError(`Someone without write access has opened a pull request from ${branch}. Close it.`);
    }
    if (says(error, /no commits between|"field":"head"/i)) throw lagging("the branch's new commit");
    if (statusOf(error) === 422)
      throw new PermanentError(`GitHub would not open the pull request: ${errorMessage(error)}.`);
    throw explained(error, "open the pull request", PERMISSION);
  }
}

/** The write that puts the report in the body. That has no conditional write, so it is read again at the last moment. */
export async function prepareBody(
  repository: Repository,
  number: number,
  report: string,
  onBody?: (body: string) => void,
): Promise<Mutation[]> {
  const was = await readPull(repository, number);
  const body = withSection(was.body, report);
  onBody?.(body);
  const done = () => bodyWrites.record(repository.caches, number, { was: was.body, now: body });
  const input = { pullRequestId: was.nodeId, body };
  return body === was.body ? [] : [{ name: "updatePullRequest", input, action: "edit the pull request", done }];
}

type Rewordings = Parameters<Repo["reword"]>[0];

function rewordedFields(pull: Pull, { title, description }: Rewordings) {
  const body = reworded(pull.body, description.was, description.now);
  const fields = {
    ...(body !== pull.body && { body }),
    ...(pull.title === title.was && title.now !== title.was && { title: title.now }),
  };
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** With Ralph's own token, so that a check of the title runs again. It too reads the body again first. */
export async function rewordPull(repository: Repository, known: Pull, texts: Rewordings): Promise<void> {
  const { rest, at, caches } = repository;
  const was = rewordedFields(known, texts) && (await readPull(repository, known.number));
  const fields = was && rewordedFields(was, texts);
  if (!fields) return;
  await rest.pulls
    .update({ ...at, pull_number: was.number, ...fields })
    .catch(needs(PERMISSION, "edit the pull request"));
  bodyWrites.record(caches, was.number, { was: was.body, now: fields.body ?? was.body });
}

/** Leaving the draft comes last, so that whoever still finds a draft does the rest again. */
export async function undraftPull(
  repository: Repository,
  pull: Pull,
  { reviewers, ...texts }: Parameters<Repo["undraft"]>[0],
): Promise<void> {
  await rewordPull(repository, pull, texts);
  await askReviewers(repository, pull, reviewers);
  if (!pull.draft) return;
  await repository.client
    .graphql(
      "mutation ($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }",
      { id: pull.nodeId },
    )
    .catch(needs([PERMISSION, "Contents: write"], "take the pull request out of draft"));
  draftWrites.record(repository.caches, pull.number, { was: true, now: false });
}

/** One name that GitHub will not ask, such as the author's, fails the whole request; so then each is asked alone. */
async function askReviewers(repository: Repository, pull: Pull, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const plain = names.map((name) => name.replace(/^@/, ""));
  const asked = await repository.rest.pulls
    .requestReviewers({
      ...repository.at,
      pull_number: pull.number,
      reviewers: plain.filter((name) => !name.includes("/")),
      team_reviewers: plain.flatMap((name) => name.split("/")[1] ?? []),
    })
    .catch(absentOn(422))
    .catch(needs(PERMISSION, "ask for reviews"));
  if (!asked && names.length > 1) for (const name of names) await askReviewers(repository, pull, [name]);
}
