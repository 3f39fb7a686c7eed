import type { Tracker } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import type { Note } from "../../core/task/context.ts";
import { readTaskText } from "./task-text.ts";
import { readLinkedIssue } from "./linked-issues.ts";
import { readBlockers } from "./blockers.ts";
import { readLoopHistory } from "./loop-history.ts";
import { threadReader } from "./threads.ts";
import { newComment, postReply } from "./comments.ts";
import { needs } from "../http/errors.ts";
import { mutate, type Mutation } from "../http/mutations.ts";
import { findOrCreateIssue } from "./create-issue.ts";
import { readTriggerLabel, readOptions } from "./trigger-label.ts";
import { addTriggerLabel, prepareLabels, statusShownOn } from "./labels.ts";
import type { TaskReads } from "../task-reads.ts";
import { acknowledge, noteBody, readConversation } from "./messages.ts";
import { keyOfBranch, LABEL } from "../names.ts";
import type { Repository } from "../repository.ts";
import { prepareReport, shownReport } from "./report-location.ts";
import { openWrites } from "./issues.ts";

export function trackerFor(reads: TaskReads, repositoryNamed: (name: string) => Repository): Tracker {
  const { repository, number } = reads;
  const { rest, at, caches } = repository;

  async function labelled() {
    const [issue, pull] = await Promise.all([reads.issue(), reads.pull()]);
    return [...(issue.gone ? [] : [issue]), ...(pull && !issue.isPull ? [pull] : [])];
  }

  async function setState(state: "open" | "closed", reason: "reopened" | "completed" | "not_planned") {
    const issue = await reads.issue();
    if (issue.isPull || issue.gone || issue.open === (state === "open")) return;
    await rest.issues
      .update({ ...at, issue_number: number, state, state_reason: reason })
      .catch(needs("Issues: write", state === "open" ? "reopen the issue" : "close the issue"));
    openWrites.record(caches, number, { was: issue.open, now: !issue.open });
  }

  async function say(note: Note, along: Mutation[] = []): Promise<void> {
    const [issue, pull] = await Promise.all([reads.issue(), reads.pull()]);
    const [subject, { id, thread }, body] = [pull ?? (issue.gone ? undefined : issue), note, noteBody(note)];
    // The answer to a thread that has been deleted goes to the conversation.
    if (pull && thread && (await postReply(repository, { number: pull.number, thread: Number(thread), id, body })))
      return;
    await mutate(repository, [...along, ...(subject ? [newComment(repository, subject, id, body)] : [])]);
  }

  const update: NonNullable<Tracker["update"]> = async ({ status, report, note }) => {
    let refusal: PermanentError | undefined;
    // A label that cannot be made must not silence the report and the comment.
    function despiteRefusal(error: unknown): Mutation[] {
      if (!(error instanceof PermanentError)) throw error;
      refusal = error;
      return [];
    }
    const changes = [
      ...(status ? await prepareLabels(repository, await labelled(), status).catch(despiteRefusal) : []),
      ...(report === undefined ? [] : await prepareReport(reads, report).catch(despiteRefusal)),
    ];
    // GitHub limits how often content is created, so a request holds one new comment at most.
    if (note && !note.thread && !changes.some(({ name }) => name === "addComment")) await say(note, changes);
    else await mutate(repository, changes).finally(() => note && say(note));
    if (refusal) throw refusal;
  };

  return {
    async read() {
      const [issue, triggerLabel, options, { notes, ...conversation }, report, places, unsupported] = await Promise.all(
        [
          reads.issue(),
          readTriggerLabel(reads),
          readOptions(reads),
          readConversation(reads),
          shownReport(reads),
          labelled(),
          whyUnsupported(reads),
        ],
      );
      return {
        open: issue.open,
        triggerLabel,
        unsupported,
        options,
        ...conversation,
        shown: { status: statusShownOn(places), report, notes },
      };
    },
    taskText: () => readTaskText(reads),
    linkedIssue: (linked, moment) => readLinkedIssue(reads, linked, moment),
    thread: threadReader(reads),
    blockers: (numbers) => readBlockers(reads, numbers),
    loopHistory: (loop) => readLoopHistory(reads, loop),
    update,
    show: (report) => update({ report }),
    mark: (status) => update({ status }),
    say,
    acknowledge: (messageId) => acknowledge(repository, messageId),
    async addTriggerLabel() {
      await setState("open", "reopened");
      const { gone, labels } = await reads.issue();
      if (gone) throw new PermanentError("The issue has been deleted or moved.");
      if (!labels.includes(LABEL)) await addTriggerLabel(repository, number);
    },
    close: (outcome) => setState("closed", outcome === "completed" ? "completed" : "not_planned"),
    file: (task) => findOrCreateIssue(repository, repositoryNamed(task.repo), task),
  };
}

async function whyUnsupported(reads: TaskReads): Promise<string | undefined> {
  const [pull, { defaultBranch }] = await Promise.all([reads.pull(), reads.repository.info()]);
  if (pull?.number !== reads.number) return undefined;
  if (!reads.repository.is(pull.headRepository)) {
    return "This pull request comes from a fork, where Ralph cannot push. Push its branch to this repository, open a pull request from there, and label that.";
  }
  if (pull.branch === defaultBranch) {
    return "This pull request comes from the default branch, to which Ralph never pushes. Open it from another branch, and label that.";
  }
  const key = keyOfBranch(pull.branch);
  return key && `This pull request is already Ralph's work on issue ${key}. Label that issue instead.`;
}
