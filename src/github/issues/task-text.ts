import type { TaskText } from "../../core/decide/world.ts";
import { PermanentError } from "../../core/errors.ts";
import { LABEL, NIGHTLY_LABEL } from "../names.ts";
import { isSamePerson } from "../repository.ts";
import type { TaskReads } from "../task-reads.ts";
import { asTheyStood } from "./edit-history.ts";
import { readEvents } from "./events.ts";
import { noteIdIn } from "./messages.ts";
import { withoutSection } from "./section.ts";
import { labelEventOf, openedEventOf } from "./trigger-label.ts";

/** The issue as it stood when the label was applied: its author can edit it, and need not be a writer. */
export async function readTaskText(reads: TaskReads): Promise<TaskText> {
  const { repository } = reads;
  const [issue, events, record, comments] = await Promise.all([
    reads.issue(),
    // Read now, so that they cannot be older than the title.
    readEvents(repository, reads.number),
    reads.record(),
    reads.comments(),
  ]);
  const { origin, asker } = record?.task ?? {};
  // Ralph itself adds `ralph` to a backlog issue, so the text that a writer approved is the one at `ralph:nightly`.
  const nightly = events.findLast(
    ({ kind, label, actor }) => kind === "labeled" && label === NIGHTLY_LABEL && actor.login === asker,
  );
  const event = origin?.loop && !origin.filed ? (nightly ?? openedEventOf(issue)) : labelEventOf(issue, events, LABEL);
  const labelled = event && { at: event.at, by: event.actor.login };
  const renamed = event && events.slice(events.indexOf(event) + 1).find(({ formerTitle }) => formerTitle !== undefined);

  // What writers said comes as messages.
  const said = comments.filter(({ body }) => !noteIdIn(body) && withoutSection(body));
  const writers = await repository.writersAmong(said);
  const others = said.filter(({ author }) => !writers.has(author.login));
  const reporters = others.filter(({ author, at }) => isSamePerson(author, issue.author) && at < (labelled?.at ?? 0));
  // No cache keeps an issue's body, so it always comes from its history.
  const body = { ...issue, body: "", at: issue.createdAt, updatedAt: Number.MAX_SAFE_INTEGER };
  const [own, ...posts] = await asTheyStood(
    repository,
    [body, ...reporters],
    labelled ?? { at: body.updatedAt, by: "" },
  );
  if (own?.text === undefined) {
    throw new PermanentError(
      "The text was edited after it was labelled, and the earlier version is gone. Read it, then remove the `ralph` label and apply it again.",
    );
  }
  const heard = reporters.filter((_, index) => posts[index]?.text !== undefined);
  return {
    title: renamed?.formerTitle ?? issue.title,
    text: own.text,
    labelled,
    reporterComments: posts,
    commentsLeftOut: others.filter((comment) => !comment.author.bot && !heard.includes(comment)).length,
  };
}
