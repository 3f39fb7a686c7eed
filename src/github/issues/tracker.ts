import type { Tracker } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import { readTaskText } from "./task-text.ts";
import { readLinkedIssue } from "./linked-issues.ts";
import { readBlockers } from "./blockers.ts";
import { readLoopHistory } from "./loop-history.ts";
import { threadReader } from "./threads.ts";
import { postComment } from "./comments.ts";
import { needs } from "../http/errors.ts";
import { findOrCreateIssue } from "./create-issue.ts";
import { readTriggerLabel, readOptions } from "./trigger-label.ts";
import { addLabel, markStatus, statusShownOn } from "./labels.ts";
import type { TaskReads } from "../task-reads.ts";
import { acknowledge, noteBody, readConversation } from "./messages.ts";
import { keyOfBranch, LABEL } from "../names.ts";
import type { Repository } from "../repository.ts";
import { show, shownReport } from "./report-location.ts";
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
    show: (report) => show(reads, report),
    async mark(status) {
      for (const place of await labelled()) await markStatus(repository, place, status);
    },
    async say(note) {
      const pull = await reads.pull();
      if (!pull && (await reads.issue()).gone) return;
      const thread = pull && note.thread ? Number(note.thread) : undefined;
      await postComment(repository, { number: pull?.number ?? number, thread, id: note.id, body: noteBody(note) });
    },
    acknowledge: (messageId) => acknowledge(repository, messageId),
    async addTriggerLabel() {
      await setState("open", "reopened");
      const { gone, labels } = await reads.issue();
      if (gone) throw new PermanentError("The issue has been deleted or moved.");
      if (!labels.includes(LABEL)) await addLabel(repository, number, LABEL);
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
