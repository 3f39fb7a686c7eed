import { editComment, postComment } from "./comments.ts";
import { absentOn, needs } from "../http/errors.ts";
import { lookAt, type Look } from "../look.ts";
import { showInPull } from "../pulls/open-and-edit.ts";
import type { Pull } from "../pulls/pulls.ts";
import { sectionIn, withoutSection, withSection } from "./section.ts";

const pointerTo = (pull: Pull) => `Ralph's work and its report are in #${pull.number}.`;

/** The pull request whose body holds the report. A fork's body is a stranger's to edit, so there a comment holds it. */
export async function reportingPull(look: Look): Promise<Pull | undefined> {
  const pull = await look.pull();
  return look.repository.is(pull?.headRepository) ? pull : undefined;
}

export async function shownReport(look: Look): Promise<string | undefined> {
  const [pull, [status, ...copies]] = await Promise.all([reportingPull(look), look.statusComments()]);
  if (copies.some(({ body }) => withoutSection(body) === "")) return undefined;
  if (pull && status && sectionIn(status.body) !== pointerTo(pull)) return undefined;
  const body = (pull ?? status)?.body ?? "";
  const shortened = look.repository.memory.get<{ body: string; report: string }>(`shortened ${look.number}`);
  return shortened?.body === body ? shortened.report : sectionIn(body);
}

export async function show(look: Look, report: string): Promise<void> {
  const { repository, number } = look;
  const pull = await reportingPull(look);
  const inPull = pull && (await showInPull(repository, pull.number, report)).body;
  const text = pull ? pointerTo(pull) : report;
  const seen = await look.statusComments();
  const settled = pull && seen.length === 1 && seen.every(({ body }) => sectionIn(body) === text);
  const inComment = settled
    ? undefined
    : await showInComment(look, text, { create: !pull && !(await look.issue()).gone });
  // Without this, a report that had to be shortened would look out of date for ever.
  const body = inPull ?? inComment ?? "";
  if (sectionIn(body) !== report) repository.memory.set(`shortened ${number}`, { body, report });
}

async function showInComment(look: Look, text: string, { create }: { create: boolean }): Promise<string> {
  const { repository, task, number } = look;
  const [status, ...copies] = await lookAt(repository, task).statusComments();
  const body = withSection(status?.body ?? "", text);
  if (status) await editComment(repository, status, body).catch(needs("Issues: write", "edit its comment"));
  else if (create) await postComment(repository, { number, id: "status", body });
  for (const { id } of copies.filter((copy) => withoutSection(copy.body) === "")) {
    await repository.rest.issues.deleteComment({ ...repository.at, comment_id: id }).catch(absentOn(404));
  }
  return body;
}
