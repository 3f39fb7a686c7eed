import type { LinkedIssue, Moment } from "../../core/decide/world.ts";
import { absentIfPermanent } from "../../core/errors.ts";
import { absentOn } from "../http/errors.ts";
import { isSamePerson } from "../repository.ts";
import type { TaskReads } from "../task-reads.ts";
import { readComments } from "./comments.ts";
import { asTheyStood, type Written } from "./edit-history.ts";
import { readEvents } from "./events.ts";
import { issueOf } from "./issues.ts";
import { noteIdIn } from "./messages.ts";

/** A number may name nothing, a discussion, or an issue that is gone, and none of those holds a task up. */
export const readLinkedIssue = (reads: TaskReads, number: number, moment: Moment): Promise<LinkedIssue | undefined> =>
  read(reads, number, moment)
    .catch(absentOn(403, 404, 410))
    .catch(absentIfPermanent);

/** Nobody has vouched for that issue's own author, so only writers and the task's reporter are heard in it. */
async function read(reads: TaskReads, number: number, moment: Moment): Promise<LinkedIssue | undefined> {
  const { repository } = reads;
  const { data } = await repository.rest.issues.get({ ...repository.at, issue_number: number });
  const issue = issueOf(data);
  const own = await reads.issue();
  // GitHub redirects to an issue that was moved to another repository.
  if (issue.repo !== own.repo || issue.createdAt > moment.at) return undefined;

  const body: Written = { ...issue, body: data.body ?? "", at: issue.createdAt };
  const comments = data.comments > 0 ? await readComments(repository, number) : [];
  const earlier = [body, ...comments].filter((one) => one.at <= moment.at && !noteIdIn(one.body));
  const writers = await repository.writersAmong(earlier);
  const heard = earlier.filter(
    ({ author, at }) => writers.has(author.login) || (isSamePerson(author, own.author) && at < moment.at),
  );
  const isHeard = heard.includes(body);
  const [posts, events] = await Promise.all([
    asTheyStood(repository, heard, moment),
    isHeard && issue.updatedAt >= moment.at ? readEvents(repository, number) : [],
  ]);
  const renamed = events.find(({ at, formerTitle }) => at >= moment.at && formerTitle !== undefined);
  return {
    isPull: issue.isPull,
    state: data.pull_request?.merged_at ? "merged" : issue.open ? "open" : "closed",
    title: isHeard ? (renamed?.formerTitle ?? issue.title) : undefined,
    posts,
  };
}
