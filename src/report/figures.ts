import { decodeTask } from "../core/formats/codec.ts";
import type { Ledger } from "../core/formats/ledger.ts";
import { Status } from "../core/task/names.ts";

/** Holds that only a person can end. The others end by themselves. */
const HOLDS_FOR_A_PERSON = new Set(["question", "plan"]);
const URGENCY: Status[] = ["blocked", "waiting", "ready", "running", "merged", "stopped"];

export type Figures = ReturnType<typeof figuresOf>;
export type TaskSummary = ReturnType<typeof summaryOf>;

const rounded = (usd: number): number => Math.round(usd * 1e6) / 1e6;
const sum = (numbers: number[]): number => rounded(numbers.reduce((total, one) => total + one, 0));

function tally(entries: [string, number][]): [string, number][] {
  const totals = new Map<string, number>();
  for (const [key, amount] of entries) totals.set(key, rounded((totals.get(key) ?? 0) + amount));
  return [...totals];
}

/** What `report --json` prints, so scripts depend on each field. `home` is the repository's page. */
export function figuresOf(ledgers: Ledger[], home: string) {
  const having = (status: Status) => ledgers.filter((ledger) => ledger.status === status);
  const successes = [...having("merged"), ...having("ready")];
  const ended = successes.length + having("blocked").length;
  const costUsd = sum(ledgers.map((ledger) => ledger.costUsd));
  const days = ledgers.flatMap(({ spentByDay }) => Object.entries(spentByDay)).filter(([day]) => isDay(day));
  const models = ledgers.flatMap(({ spentByModel }) => Object.entries(spentByModel));
  const namedModels = models.map(([model, usd]): [string, number] => [model || "default", usd]);
  const rank = (task: TaskSummary) => (task.needsPerson ? URGENCY.indexOf(task.status) : URGENCY.length);
  const counts = Object.fromEntries(Status.options.map((status) => [status, having(status).length]));
  return {
    /** Those that need a person come first, then the newest. */
    tasks: ledgers
      .map((ledger) => summaryOf(ledger, home))
      .sort((a, b) => rank(a) - rank(b) || b.updatedAt.localeCompare(a.updatedAt)),
    counts: counts as Record<Status, number>,
    /** Ready or merged, out of those and the blocked ones. Null while no task has ended. */
    successRate: ended > 0 ? successes.length / ended : null,
    /** How many successful tasks took each number of attempts. */
    attempts: Object.fromEntries(tally(successes.map((ledger) => [String(attemptsTaken(ledger)), 1]))),
    iterations: sum(ledgers.map((ledger) => ledger.iteration)),
    costUsd,
    /** All known spend, failures' included, over the number of successes. */
    costPerSuccessUsd: successes.length > 0 ? rounded(costUsd / successes.length) : null,
    unpriced: sum(ledgers.map((ledger) => ledger.unpriced)),
    /** Some of the dollars are what a subscription's tokens would have cost. */
    notional: ledgers.some((ledger) => ledger.notional),
    spendByDay: Object.fromEntries(tally(days).sort(([a], [b]) => a.localeCompare(b))),
    spendByModel: Object.fromEntries(tally(namedModels).sort((a, b) => b[1] - a[1])),
  };
}

/** The ledger's `attempt` is only that of the last item, and starts anew whenever a writer steps in. */
const attemptsTaken = ({ attempt, items, earlierAttempts = 0 }: Ledger): number =>
  earlierAttempts + Math.max(attempt, ...items.map((item) => item.attempt));

const isDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/** One task, as `status --json` and `report --json` give it. */
function summaryOf(ledger: Ledger, home: string) {
  const { task, title, status, reason, attempt, maxAttempts, iteration, costUsd, unpriced } = ledger;
  const { pullRequest, holds } = decodeTask(ledger);
  const waitsForPerson =
    status === "waiting" && (!holds.length || holds.some(({ kind }) => HOLDS_FOR_A_PERSON.has(kind)));
  return {
    key: task.key,
    title,
    status,
    reason,
    // Any writer can edit a ledger, so its own links are not followed.
    url: pullRequest ? `${home}/pull/${pullRequest.number}` : `${home}/issues/${encodeURIComponent(task.key)}`,
    pullRequest: pullRequest?.number,
    needsPerson: status === "blocked" || status === "ready" || waitsForPerson,
    attempt,
    maxAttempts,
    iteration,
    costUsd,
    /** Iterations whose cost is unknown, and so is not in `costUsd`. */
    unpriced,
    updatedAt: new Date(ledger.updatedAt).toJSON() ?? "",
  };
}
