import { blockedComment } from "../messages/comments.ts";
import type { View } from "../messages/view.ts";
import type { BlockCause } from "../task/causes.ts";
import { commentQueued } from "../task/transitions/conversation.ts";
import { taskBlocked } from "../task/transitions/lifecycle.ts";
import type { Rule, Step } from "./step.ts";

/** Queues a comment. `topic` is the start of its id. */
export const say =
  (topic: string, text: string | ((view: View) => string), thread?: string): Rule =>
  (context) =>
    commentQueued({
      id: `${topic}-${context.task.seq + 1}-${context.task.outbox.length}`,
      text: typeof text === "string" ? text : text(context),
      thread,
      at: context.now,
    });

/** Ends the work until a writer says to go on, and tells whoever asked. */
export const block = (cause: BlockCause): Step => [
  taskBlocked(cause),
  say("blocked", (view) => blockedComment(view, cause)),
];
