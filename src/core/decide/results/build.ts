import { digestText } from "../../ci-logs/digest.ts";
import { type Item, WHOLE } from "../../task/item.ts";
import type { Run } from "../../formats/ledger.ts";
import type { Result } from "../../formats/result.ts";
import { withEarlier } from "../../prompts/feedback.ts";
import { listOf } from "../../messages/format.ts";
import { questionNote, threadNote } from "../../messages/comments.ts";
import { because, FAILURES } from "../../messages/reasons.ts";
import { clip } from "../../text/sanitize.ts";
import { reject, type Rejection } from "./attempts.ts";
import type { Case, Step } from "../context.ts";
import { editList, itemOf } from "./items.ts";
import { addProgress } from "./memory.ts";
import { retire } from "../runs/runs.ts";
import { sharedVerdict } from "../runs/next-item.ts";
import { block, hold, noteRow, say } from "../speak.ts";
import { providerTrouble } from "./trouble.ts";

const MAX_DESCRIPTION = 8000;
/** How many items one iteration may add. */
const MAX_ADDED = 10;

/** Decides what a builder's result means, once its changes (if any) are on the branch as `commit`. */
export function takeBuild(
  c: Case,
  flight: Run,
  result: Result,
  commit: { sha: string; after: string } | undefined,
): Step {
  const { ledger } = c;
  const { iteration } = flight;
  retire(c, flight);
  const item = itemOf(c, flight.item);
  if (!item) return "again";
  keepWords(c, flight, result);
  if (commit) {
    item.since ??= commit.after;
    if (!flight.mergeWith) item.unanswered = undefined;
    ledger.holder = item.id;
    if (ledger.head?.sha === commit.sha) ledger.head.iteration = iteration;
    ledger.streaks.idle = 0;
    noteRow(c, iteration, { commit: commit.sha });
  }

  const trouble = providerTrouble(c, flight, result.failure);
  if (trouble) return trouble;
  ledger.builds++;
  if (!result.failure && result.status === "error") {
    noteRow(c, iteration, { outcome: "The agent gave up" });
    return block(c, because.agentError(lastWords(result)), lastWords(result));
  }
  if (!result.failure && result.status === "waiting") return askPeople(c, flight, result);

  const shared = sharedVerdict(c, item.id);
  const rejection = rejectionOf(result, { gatesCount: !shared });
  if (rejection) {
    // Gates run only on what changed, so an iteration that changes nothing would get past one that failed.
    if (!result.failure) item.unanswered = true;
    const detail = withEarlier(rejection.detail, commit ? undefined : c.dossier.feedback[item.id]);
    return reject(c, item, { iteration, ...rejection, detail });
  }

  const complete = result.status === "complete";
  if (commit || complete) answerThreads(c, flight, result, commit?.sha);
  const edited = editItemsAsAsked(c, flight, result);
  if (shared && (complete || commit)) return defer(c, item, iteration, complete, shared);
  if (edited && !commit && !complete) {
    noteRow(c, iteration, { outcome: "Changed the list of items" });
    return "again";
  }
  ledger.holder = item.id;
  ledger.trial = { item: item.id, iteration, complete, changed: commit !== undefined, reviews: {} };
  noteRow(c, iteration, { outcome: commit ? "Waiting for the checks" : "No change" });
  return "again";
}

const lastWords = (result: Result) => (result.question || result.message || result.notes).trim().slice(-2000);

function keepWords(c: Case, flight: Run, result: Result): void {
  addProgress(c, `Iteration ${flight.iteration}${flight.item === WHOLE ? "" : `, item ${flight.item}`}`, result.notes);
  if (!result.title.trim()) return;
  const latest = {
    title: clip(result.title.trim(), 200),
    description: clip(result.description.trim(), MAX_DESCRIPTION),
  };
  const opened = c.ledger.proposal && (c.dossier.pitch?.first ?? { title: "", description: "" });
  c.dossier.pitch = { first: opened ?? latest, latest };
}

function askPeople(c: Case, flight: Run, result: Result): Step {
  c.dossier.question = lastWords(result) || "It did not say what it needs.";
  noteRow(c, flight.iteration, { outcome: "Asked a question" });
  hold(c, "question");
  say(c, "question", questionNote(c, c.dossier.question));
  return "again";
}

/** What is wrong with a result before CI has seen it. */
function rejectionOf(
  result: Result,
  { gatesCount }: { gatesCount: boolean },
): Omit<Rejection, "iteration"> | undefined {
  const { failure } = result;
  if (failure) {
    const [outcome, advice] = FAILURES[failure.kind] ?? ["The agent failed", ""];
    return { outcome, detail: `${advice}\n\n${failure.message}`, fingerprint: failure.kind };
  }
  const gate = gatesCount ? result.gates.find(({ passed }) => !passed) : undefined;
  if (!gate) return undefined;
  const { fingerprint } = digestText(gate.command, gate.output);
  return { outcome: `A gate failed: ${listOf([gate.command])}`, detail: gate.output, fingerprint };
}

/** Threads are answered by the first sound result of an order that carried them. */
function answerThreads(c: Case, flight: Run, result: Result, commit: string | undefined): void {
  const { directed, inFlight } = c.ledger;
  if (directed || inFlight.some((other) => other.directed && other.iteration > flight.iteration)) return;
  for (const thread of c.dossier.threads.splice(0)) {
    const reply = Object.hasOwn(result.replies, thread) ? result.replies[thread] : undefined;
    say(c, "thread", threadNote(reply, commit), thread);
  }
}

/** An agent may add items. It may drop and reorder them only on a writer's directions. */
function editItemsAsAsked(c: Case, flight: Run, { items: asked }: Result): boolean {
  if (!asked) return false;
  const edits = { ...(flight.directed && asked), add: asked.add?.slice(0, MAX_ADDED) };
  const before = JSON.stringify(c.dossier.specs);
  const problem = editList(c, edits);
  if (problem) addProgress(c, "The changes in items.json were refused", problem);
  return JSON.stringify(c.dossier.specs) !== before;
}

/** A test that is meant to fail keeps the branch red, so this work is judged with the item that fixes it. */
function defer(c: Case, item: Item, iteration: number, complete: boolean, judgedWith: string): Step {
  noteRow(c, iteration, { outcome: `To be judged with item ${judgedWith}` });
  if (complete) {
    item.status = "deferred";
    c.ledger.holder = undefined;
  }
  return "again";
}
