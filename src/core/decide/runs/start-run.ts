import { agentChoiceFor } from "../../agents/agent-choice.ts";
import { allowanceFrom, dayBalance, taskBalance } from "../../budget/allowance.ts";
import { nextInQueue } from "../../schedule/due.ts";
import { WHOLE } from "../../task/item.ts";
import type { Run } from "../../formats/ledger.ts";
import { ORDER_VERSION } from "../../formats/order.ts";
import { builds } from "../../task/names.ts";
import { startOfNextDay } from "../../time.ts";
import { type Assignment, promptFor } from "../../prompts/prompt.ts";
import { because } from "../../messages/reasons.ts";
import { clip } from "../../text/sanitize.ts";
import type { Case, Step } from "../context.ts";
import { budgetOf, parentOf, relativesOf } from "../lifecycle/linked-tasks.ts";
import { specOf } from "../results/items.ts";
import { become, block, hold } from "../speak.ts";

const ITERATIONS_PER_ITEM = 5;
const ROWS_KEPT = 25;

const iterationCap = (c: Case) =>
  c.settings.maxIterations + ITERATIONS_PER_ITEM * Math.max(0, c.dossier.specs.length - 1);

export const iterationsLeft = (c: Case): number => iterationCap(c) - (c.ledger.iteration - c.ledger.renewedAt);

/** The only way to an agent run, and so the one place where every hold and cap is checked. */
export function order(c: Case, assignment: Assignment): Step {
  const { ledger, settings } = c;
  if (c.ask.paused) return c.wait("running", because.paused);
  const parent = parentOf(c);
  if (parent?.status === "stopped") return c.wait("waiting", because.awaitingLinked(parent.task, parent.status));
  const held = ledger.hold;
  if (held && held.kind !== "slot" && held.kind !== "day" && c.now < (held.until ?? Infinity)) {
    return c.wait("waiting", because.held(c, held), held.until);
  }
  const { iterations } = ledger;
  const begun = ledger.builds + ledger.inFlight.filter(({ role }) => builds(role)).length;
  if (builds(assignment.role) && typeof iterations === "number" && begun >= iterations) {
    return blockOnceQuiet(c, because.ranTheirNumber(c, iterations));
  }
  if (iterationsLeft(c) <= 0) return blockOnceQuiet(c, because.outOfIterations(c, iterationCap(c)));

  c.expect("peers");
  const ofTask = allowanceFrom(taskBalance(budgetOf(c), [ledger, ...relativesOf(c)]), settings.budget.iteration);
  if (ofTask === "tied") return c.running.length ? "wait" : c.wait("waiting", because.budgetTied);
  if (ofTask === "spent") {
    const step = blockOnceQuiet(c, because.outOfBudget(c, budgetOf(c)));
    if (step === "again") hold(c, "budget");
    return step;
  }
  const allowanceUsd = allowanceFrom(dayBalance(settings.budget.day, [ledger, ...c.fact("peers")], c.now), ofTask);
  if (allowanceUsd === "spent") return queue(c, "day", startOfNextDay(c.now));
  if (allowanceUsd === "tied" || !hasSlot(c)) return c.running.length ? "wait" : queue(c, "slot");
  return issue(c, assignment, allowanceUsd);
}

/** Work that is paid for gets its verdict before a cap ends the task. */
function blockOnceQuiet(c: Case, reason: string): Step {
  const busy = c.running.length > 0 || c.waits.length > 0;
  return busy ? "wait" : block(c, reason, c.dossier.feedback[c.ledger.holder ?? WHOLE]);
}

function queue(c: Case, kind: "day" | "slot", until?: number): Step {
  hold(c, kind, until);
  return c.wait("waiting", because.held(c, { kind, since: c.now, until }), until);
}

function hasSlot(c: Case): boolean {
  if (c.snapshot.state?.ledger.status === "running") return true;
  const since = c.ledger.hold?.kind === "slot" ? c.ledger.hold.since : c.now;
  const queued = { ...c.ledger, status: "waiting" as const, hold: { kind: "slot" as const, since } };
  return nextInQueue([queued, ...c.fact("peers")], c.settings.maxRunning).includes(queued);
}

function issue(c: Case, assignment: Assignment, allowanceUsd: number): Step {
  const { ledger, settings, snapshot } = c;
  const { role, item, commit, mergeWith, diffFrom, focus } = assignment;
  const casting = agentChoiceFor(settings, role, item?.rung ?? 0);
  const baseline = builds(role) && !ledger.history.some((row) => builds(row.role));
  const flight: Run = {
    nonce: snapshot.nonce,
    seq: ledger.seq + 1,
    iteration: ++ledger.iteration,
    role,
    item: item?.id ?? WHOLE,
    attempt: item?.attempt ?? 1,
    commit,
    mergeWith,
    focus,
    model: clip(casting.model || (typeof casting.agent === "string" ? casting.agent : "command"), 60),
    reservedUsd: allowanceUsd,
    at: c.now,
    run: {},
    directed: role === "reviewer" ? undefined : ledger.directed,
  };
  const { nonce, seq, iteration, attempt, model } = flight;
  const briefing = promptFor(c, assignment);
  if (flight.directed) ledger.directed = undefined;
  ledger.hold = undefined;
  ledger.inFlight.push(flight);
  const row = { iteration, role, item: flight.item, model, outcome: "Running" };
  ledger.history = [...ledger.history, row].slice(-ROWS_KEPT);
  become(c, "running", because.working(c, c.running));

  const gates = settings.gates.map(({ timeout, ...gate }) => ({ ...gate, timeoutMs: timeout }));
  return {
    kind: "start",
    why: ledger.reason,
    order: {
      version: ORDER_VERSION,
      ...{ task: ledger.task, seq, nonce, role, iteration, attempt, item: specOf(c, flight.item).title },
      ...{ commit, mergeWith, diffFrom, casting, ...briefing, baseline, allowanceUsd },
      setup: builds(role) ? settings.setup : "",
      gates: builds(role) ? gates : [],
      timeoutMs: settings.iterationTimeout,
      env: settings.env,
      skills: settings.skills,
    },
  };
}
