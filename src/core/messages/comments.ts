import { planPicture } from "../task-lists/dependencies/waves.ts";
import { codeBlock, sanitizeLine, sanitizeMarkdown } from "../text/sanitize.ts";
import { plural, shortSha, spendOf } from "./format.ts";
import { name, phrase } from "./inline.ts";
import { flagList, historyTable, outlook } from "./sections.ts";
import { howTo, type View } from "./view.ts";

const MAX_PLAN_TEXT = 30_000;

export const HELP = `| Comment | Effect |
| --- | --- |
| \`/ralph <directions>\` | Another iteration, with these words |
| \`/ralph retry [directions]\` | Go on from blocked or stopped, with fresh attempts |
| \`/ralph budget <dollars>\` | Set this task's budget |
| \`/ralph go\` | Accept the plan, or the flagged changes |
| \`/ralph item add <title>\`, \`drop <id>\`, \`first <id>\` | Change the list of items |
| \`/ralph stop\` | Stop, and cancel the run |
| \`/ralph status\` | Say how the task stands |`;

const paragraphs = (...texts: (string | false | undefined)[]) => texts.filter(Boolean).join("\n\n");

/** A note's first line mentions whoever is waiting for it: the only mentions that Ralph makes. */
function addressed({ ledger, host }: View, text: string): string {
  const people = host.local ? [] : ledger.origin?.loop ? ledger.origin.notify : [ledger.asker];
  const mentions = people.map((login) => login.replace(/^@/, "")).filter((login) => /^[\w-]+(\/[\w-]+)?$/.test(login));
  return [...mentions.map((login) => `@${login}`), text].join(" ");
}

const tally = ({ ledger }: View) => `It took ${plural(ledger.iteration, "iteration")} and cost ${spendOf(ledger)}.`;

export const readyNote = (v: View): string => addressed(v, `**Ready.** ${v.ledger.reason} ${tally(v)}`);

export const mergedNote = (v: View): string =>
  addressed(v, `**Merged** ${shortSha(v.tip)} into ${name(v.branch.base.name, 100)}. ${tally(v)}`);

/** An idle night is not worth a mention. */
export const idleNote = (v: View): string => `**Nothing to do.** Nothing was changed. ${tally(v)}`;

export function blockedNote(v: View, failure: string | undefined): string {
  const { reason, iteration } = v.ledger;
  const saysHow = reason.includes(howTo(v).retry) || reason.includes(howTo(v).budget);
  return paragraphs(
    addressed(v, `**Blocked.** ${reason}${saysHow ? "" : ` When that is dealt with, ${howTo(v).retry}.`}`),
    failure && !reason.includes(failure) && `The last failure:\n\n${codeBlock(failure, 4000)}`,
    iteration > 0 && paragraphs(`What was tried:`, historyTable(v.ledger, 8), tally(v)),
  );
}

export const questionNote = (v: View, question: string): string =>
  paragraphs(
    addressed(v, "**The agent has a question.**"),
    quote(sanitizeMarkdown(question, 4000)),
    `To go on, ${howTo(v).answer}.`,
  );

const quote = (text: string) => text.replace(/^/gm, "> ");

export const flagsNote = (v: View): string =>
  paragraphs(
    addressed(
      v,
      `**Please look at these changes.** The checks pass on ${shortSha(v.tip)}, but they may prove less than before.`,
    ),
    flagList(v.dossier),
    `To accept them, ${v.host.local ? "" : "approve this commit or "}${howTo(v).go}. Otherwise ${howTo(v).direct}.`,
  );

export function planNote(v: View): string {
  const { specs } = v.dossier;
  const entries = specs.map(({ id, title, criteria, repo }) =>
    [
      `- **${id}** ${phrase(title, 200)}${repo ? ` (in ${name(repo, 140)})` : ""}`,
      ...criteria.map((line) => `  - ${phrase(line, 300)}`),
    ].join("\n"),
  );
  let room = MAX_PLAN_TEXT;
  const shown = entries.filter((entry) => (room -= entry.length) > 0);
  return paragraphs(
    addressed(v, `**Here is the plan.** To start it, ${howTo(v).go}. To change it, ${howTo(v).direct}.`),
    !v.host.local && planPicture(specs),
    shown.join("\n"),
    shown.length < specs.length && `And ${plural(specs.length - shown.length, "more item")}.`,
    outlook(v, v.settings),
  );
}

export function threadNote(answer: string | undefined, commit: string | undefined): string {
  const fact = commit ? `Changed in ${shortSha(commit)}.` : "The agent read this, and changed nothing.";
  return paragraphs(answer && sanitizeMarkdown(answer, 4000), fact);
}

export function statusNote({ ledger }: View): string {
  const state = `This task is **${ledger.status}**. ${ledger.reason}`;
  if (ledger.iteration === 0) return state;
  const counts = `Attempt ${ledger.attempt} of ${ledger.maxAttempts}, ${plural(ledger.iteration, "iteration")} so far`;
  return `${state}\n\n${counts}, at a cost of ${spendOf(ledger)}.`;
}

export const notAWriter = (login: string): string =>
  `Ralph did not start: the \`ralph\` label was applied by ${sanitizeLine(login, 60)}, who has no write access to this repository. Someone with write access can remove the label and add it again.`;
