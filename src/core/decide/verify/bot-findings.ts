import { writes } from "../../agents/roles.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { botFindingsText, placeOf } from "../../prompts/background.ts";
import { WHOLE } from "../../task/item.ts";
import type { Verification } from "../../task/task.ts";
import { commentHandled, completeWorkReopened, requestMade } from "../../task/transitions/conversation.ts";
import { botsObjected } from "../../task/transitions/verification.ts";
import { hashText } from "../../text/hash.ts";
import type { DecisionContext } from "../context.ts";
import { reject } from "../results/reject.ts";
import type { Step } from "../step.ts";
import type { Message } from "../world.ts";

/** Any more wait for the next attempt. */
const MAX_FINDINGS = 30;

export const newBotFindings = ({ task, tracker }: DecisionContext): Message[] =>
  (tracker.botFindings ?? []).filter(({ id }) => !task.handledComments.includes(id)).slice(0, MAX_FINDINGS);

/**
 * Sends finished, green work back with a review bot's findings, at an attempt. They are about the whole pull request,
 * so a list hears them after its last item. A review that is under way is paid for, and is heard first.
 */
export function rejectForBots(context: DecisionContext, { item, iteration, reviews }: Verification): Step {
  const { task } = context;
  const findings = newBotFindings(context);
  if (!findings.length || item !== WHOLE || task.runs.length || Object.keys(reviews).length) return undefined;
  const text = botFindingsText(findings);
  return [
    findings.map(({ id, author, at, thread }) => [
      commentHandled(id),
      thread && requestMade({ by: author, at, thread }),
    ]),
    botsObjected(text),
    completeWorkReopened(),
    reject({
      item,
      // A finding on a ready task spends one too, or two bots could go on for ever.
      iteration: iteration ?? task.history.findLast(({ role }) => writes(role))?.iteration,
      outcome: OUTCOMES.botsObjected([...new Set(findings.map(({ author }) => author))]),
      detail: findings.flatMap(({ thread }) => (thread ? `- ${placeOf(thread)}` : [])).join("\n"),
      fingerprint: hashText(findings.map((finding) => finding.text).join()),
      needsChange: findings.some(({ requestsChanges }) => requestsChanges),
    }),
  ];
}
