import { absentIfPermanent } from "../../core/errors.ts";
import { commentEdit, newComment, readComments } from "./comments.ts";
import { prepareLabels, statusShownOn } from "./labels.ts";
import { mutate, type Mutation } from "../http/mutations.ts";
import { absentOn } from "../http/errors.ts";
import { statusCommentsAmong, type TaskReads } from "../task-reads.ts";
import { prepareBody } from "../pulls/open-and-edit.ts";
import type { Pull } from "../pulls/pulls.ts";
import { sectionIn, withoutSection, withSection } from "./section.ts";
import { Cache } from "../cache.ts";

/** By task number: a report that did not fit in its body, which would otherwise look out of date for ever. */
const shortenedReports = new Cache<number, { body: string; report: string }>();

const pointerTo = (pull: Pull) => `Ralph's work and its report are in #${pull.number}.`;

/** The pull request whose body holds the report. The author of one from a fork can edit its body, so there a comment holds it. */
export async function reportingPull(reads: TaskReads): Promise<Pull | undefined> {
  const pull = await reads.pull();
  return reads.repository.is(pull?.headRepository) ? pull : undefined;
}

export async function shownReport(reads: TaskReads): Promise<string | undefined> {
  const [pull, [status, ...copies]] = await Promise.all([reportingPull(reads), reads.statusComments()]);
  if (copies.some(({ body }) => withoutSection(body) === "")) return undefined;
  if (pull && status && sectionIn(status.body) !== pointerTo(pull)) return undefined;
  const body = (pull ?? status)?.body ?? "";
  const shortened = shortenedReports.get(reads.repository.caches, reads.number);
  return shortened?.body === body ? shortened.report : sectionIn(body);
}

/** The writes that put the report in its place. Copies of the status comment are deleted on the way. */
export async function prepareReport(reads: TaskReads, report: string): Promise<Mutation[]> {
  const { repository, number } = reads;
  const onBody = (body: string) => {
    if (sectionIn(body) !== report) shortenedReports.set(repository.caches, number, { body, report });
  };
  const pull = await reportingPull(reads);
  if (!pull) return prepareStatusComment(reads, report, onBody);
  return [...(await prepareBody(repository, pull.number, report, onBody)), ...(await preparePointer(reads, pull))];
}

/** A new pull request has its report already, and editing that could restart its CI. If this fails, `show` and `mark` do it all. */
export async function pointToPull(reads: TaskReads): Promise<void> {
  const { repository } = reads;
  const [pull, issue] = await Promise.all([reportingPull(reads), reads.issue()]);
  if (!pull) return;
  const status = statusShownOn([issue]);
  const changes = Promise.all([
    preparePointer(reads, pull),
    status === "mixed" ? [] : prepareLabels(repository, [pull], status),
  ]);
  await changes.then((both) => mutate(repository, both.flat())).catch(absentIfPermanent);
}

async function preparePointer(reads: TaskReads, pull: Pull): Promise<Mutation[]> {
  const [status, ...copies] = await reads.statusComments();
  const isUpToDate = !status || (copies.length === 0 && sectionIn(status.body) === pointerTo(pull));
  return isUpToDate ? [] : prepareStatusComment(reads, pointerTo(pull));
}

async function prepareStatusComment(reads: TaskReads, text: string, onBody?: (body: string) => void) {
  const { repository, number } = reads;
  const [issue, seen] = await Promise.all([reads.issue(), reads.statusComments()]);
  // A comment has no conditional write, so it is read again at the last moment. Before the first record, none can be on its way.
  const mayExist = !issue.gone && (seen.length > 0 || (await reads.record()));
  const [status, ...copies] = mayExist
    ? await statusCommentsAmong(repository, await readComments(repository, number))
    : [];
  for (const { id } of copies.filter((copy) => withoutSection(copy.body) === "")) {
    await repository.rest.issues.deleteComment({ ...repository.at, comment_id: id }).catch(absentOn(404));
  }
  const body = withSection(status?.body ?? "", text);
  onBody?.(body);
  if (status) return body === status.body ? [] : [commentEdit(repository, status, body)];
  return issue.gone ? [] : [newComment(repository, issue, "status", body)];
}
