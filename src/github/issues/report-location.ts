import { absentIfPermanent } from "../../core/errors.ts";
import { editComment, postComment } from "./comments.ts";
import { absentOn, needs } from "../http/errors.ts";
import { readsFor, type TaskReads } from "../task-reads.ts";
import { showInPull } from "../pulls/open-and-edit.ts";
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

export async function show(reads: TaskReads, report: string): Promise<void> {
  const { repository, number } = reads;
  const pull = await reportingPull(reads);
  const inPull = pull && (await showInPull(repository, pull.number, report)).body;
  const text = pull ? pointerTo(pull) : report;
  const seen = await reads.statusComments();
  const upToDate = pull && seen.length === 1 && seen.every(({ body }) => sectionIn(body) === text);
  const inComment = upToDate
    ? undefined
    : await showInComment(reads, text, { create: !pull && !(await reads.issue()).gone });
  const body = inPull ?? inComment ?? "";
  if (sectionIn(body) !== report) shortenedReports.set(repository.caches, number, { body, report });
}

/** A new pull request has its report already, and editing that could restart its CI. If this fails, `show` does both. */
export async function pointToPull(reads: TaskReads): Promise<void> {
  const [pull, [status]] = await Promise.all([reportingPull(reads), reads.statusComments()]);
  if (pull && status) await showInComment(reads, pointerTo(pull), { create: false }).catch(absentIfPermanent);
}

async function showInComment(reads: TaskReads, text: string, { create }: { create: boolean }): Promise<string> {
  const { repository, task, number } = reads;
  const [status, ...copies] = await readsFor(repository, task).statusComments();
  const body = withSection(status?.body ?? "", text);
  if (status) await editComment(repository, status, body).catch(needs("Issues: write", "edit its comment"));
  else if (create) await postComment(repository, { number, id: "status", body });
  for (const { id } of copies.filter((copy) => withoutSection(copy.body) === "")) {
    await repository.rest.issues.deleteComment({ ...repository.at, comment_id: id }).catch(absentOn(404));
  }
  return body;
}
