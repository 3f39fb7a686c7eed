import { writes } from "../../agents/roles.ts";
import { finalWords } from "../../formats/answer.ts";
import type { Result } from "../../formats/result.ts";
import { changedLines } from "../../guards/patch.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { changesSince, replyComment, threadComment } from "../../messages/replies.ts";
import { itemOf } from "../../task/queries.ts";
import type { ThreadPlace } from "../../task/request.ts";
import type { Run } from "../../task/run.ts";
import type { Task } from "../../task/task.ts";
import { verificationStarted } from "../../task/transitions/branch.ts";
import { repliesQueued, requestAnswered } from "../../task/transitions/conversation.ts";
import { readyAnnounced } from "../../task/transitions/pull-request.ts";
import { outcomeNoted } from "../../task/transitions/runs.ts";
import type { DecisionContext } from "../context.ts";
import { autoMerges } from "../lifecycle/linked-tasks.ts";
import { say } from "../say.ts";
import type { Rule, Step } from "../step.ts";

/** People get their reply from the first sound result of a run that was told all that they said. */
export const isDueToReply = (task: Task, run: Run): boolean =>
  !task.directed && !task.runs.some((other) => other.directed && other.iteration > run.iteration);

/** Posts the agent's words where each request was made. `isAnswer` says that the words are all that came of it. */
export const reply =
  (result: Result, { isAnswer }: { isAnswer: boolean }): Rule =>
  (context) => {
    const { threads, request, botFindings, patch } = context.task;
    const words = finalWords(result);
    const isOnlyThread = threads.length === 1 && !request?.inConversation;
    const own = (thread: string) => (Object.hasOwn(result.replies, thread) ? result.replies[thread] : undefined);
    // Only a writer can say that a bot's finding needed no change, even where others got one.
    const isUntouched = (thread: string) => ["other-files", "other-lines"].includes(changesAt(context, thread).kind);
    const leavesFinding = botFindings !== undefined && threads.some(isUntouched);
    const holdsMerge = isAnswer && autoMerges(context) && !patch;
    const inThreads = threads.map((thread) => {
      const answer = own(thread) ?? (isOnlyThread ? words : undefined);
      return say("thread", threadComment(answer, changesAt(context, thread), isOnlyThread && holdsMerge), thread);
    });
    const isNeeded = request?.inConversation
      ? words !== "" || isAnswer
      : isAnswer && !isOnlyThread && (holdsMerge || (words !== "" && !threads.every(own)));
    const general = request && isNeeded && say("reply", replyComment(request.by, words, { isAnswer, holdsMerge }));
    return [inThreads, general, leavesFinding && requestAnswered(threads.find(isUntouched)), repliesQueued()];
  };

/** An answer spends no attempt. Work that is complete gets its verdict again, and keeps the approval that it has. */
export function afterAnswer(task: Task, { item, iteration }: Run, work: { complete: boolean; changed: boolean }): Step {
  // A finding or a failed gate that came after the request still needs a change.
  const mayFinish = work.complete && !itemOf(task, item)?.unanswered;
  const lastBuild = task.history.findLast((row) => writes(row.role) && row.iteration < iteration);
  const wasAnnounced = mayFinish && task.announced === lastBuild?.iteration;
  return [
    outcomeNoted(iteration, OUTCOMES.answered),
    mayFinish && verificationStarted({ item, ...work }),
    wasAnnounced && readyAnnounced(iteration),
  ];
}

/** What the commits that were made for the request did to a thread's lines. */
function changesAt({ task: { request }, tip, fact }: DecisionContext, thread: string) {
  const place = request?.places[thread];
  // The first release did not record where a thread is.
  if (!request || !place) return { kind: "unknown", tip } as const;
  if (!request.since) return { kind: "nothing" } as const;
  const { files, commits } = fact("compare", request.since, tip);
  const changed = changesSince(request.since, tip, commits.length);
  const file = files.find(({ path, oldPath }) => place.path === path || place.path === oldPath);
  if (!file) return { kind: "other-files" } as const;
  if (!file.patch || touches(file.patch, place)) return { kind: "here", changed } as const;
  // Where several threads share a file, a change elsewhere in it is likely to be for one of the others.
  const isShared = Object.values(request.places).some((other) => other !== place && other.path === place.path);
  return isShared ? ({ kind: "other-lines" } as const) : ({ kind: "same-file", changed } as const);
}

const touches = (patch: string, { line, startLine = line }: ThreadPlace): boolean =>
  line === undefined || changedLines(patch).some((at) => at > (startLine ?? line) - 1 && at < line + 1);
