import { Ledger } from "../../src/core/formats/ledger.ts";
import { DAY, dayOf } from "../../src/core/time.ts";

export const NOW = Date.UTC(2026, 2, 31, 9, 30);
export const HOME = "https://github.example/acme/shop";

export function aLedger(key: number, fields: Partial<Ledger> = {}): Ledger {
  return Ledger.parse({
    version: 1,
    status: "merged",
    reason: "Merged.",
    attempt: 1,
    maxAttempts: 3,
    iteration: 2,
    costUsd: 0,
    task: { repo: "acme/shop", key: String(key) },
    title: `Task ${key}`,
    seq: 1,
    writer: "test.1",
    createdAt: NOW,
    updatedAt: NOW,
    asker: "writer",
    mode: "implement",
    iterations: "until-complete",
    branch: `ralph/issue-${key}`,
    start: "0".repeat(40),
    items: [],
    inFlight: [],
    streaks: { lost: 0, malformed: 0, idle: 0 },
    history: [],
    ...fields,
  });
}

/** Days ago, title, state, attempt, dollars and reason. */
const MONTH: [number, string, Ledger["status"], number, number, string?][] = [
  [27, "Round prices after the discount, not before", "merged", 1, 1.84],
  [25, "Retry the payment webhook on a 503", "merged", 2, 4.1],
  [22, "Remove the unused coupon tables", "merged", 1, 2.35],
  [21, "Move search to the new index", "stopped", 2, 6.72],
  [18, "Show the delivery date in the basket", "merged", 1, 3.02],
  [15, "Fix the flaky checkout test", "merged", 3, 9.4],
  [14, "Translate the order e-mails", "merged", 1, 2.66],
  [11, "Paginate the orders API", "merged", 2, 5.9],
  [8, "Validate postcodes by country", "merged", 1, 1.48],
  [7, "Export invoices as CSV", "merged", 1, 3.75],
  [
    4,
    "Upgrade the image library",
    "blocked",
    3,
    11.2,
    "CI failed three times in `thumbnail.test.ts`. Say `/ralph retry` to go on.",
  ],
  [3, "Cache the category tree", "merged", 2, 4.44],
  [1, "Let guests track an order", "waiting", 1, 2.1, "The agent asks: should a tracking link expire?"],
  [1, "Warn before a basket expires", "ready", 1, 2.95, "CI passed and the reviewer approved."],
  [0, "Add gift receipts", "running", 2, 3.3, "Waiting for CI."],
];

export const aMonth = (): Ledger[] =>
  MONTH.map(([ago, title, status, attempt, costUsd, reason = "Done."], index) =>
    aLedger(101 + index * 3, {
      title,
      status,
      attempt,
      reason,
      costUsd,
      iteration: attempt * 2,
      updatedAt: NOW - ago * DAY,
      spentByDay: { [dayOf(NOW - ago * DAY)]: costUsd },
      spentByModel:
        attempt > 2 ? { sonnet: costUsd * 0.4, opus: costUsd * 0.6 } : { sonnet: costUsd * 0.9, haiku: costUsd * 0.1 },
    }),
  );
