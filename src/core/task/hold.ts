/** What can hold a task. Each kind keeps new runs from starting, and has an end of its own. */
export type Hold = { since: number; until?: number } & (
  | { kind: "question"; text: string } // An agent asked something. Ends when a writer answers.
  | { kind: "plan" } // A plan is on offer. Ends with `/ralph go`, or with directions.
  | { kind: "base" } // The base fails as the head does. Ends when the head moves or turns green.
  | { kind: "provider" } // The provider's usage limit was reached. Ends at `until`.
  | { kind: "retry" } // A run was lost, or the provider was down. Ends at `until`.
  | { kind: "idle" } // An endless loop found nothing to do. Ends at `until`.
  | { kind: "day" } // The repository's budget for the day is spent. Ends when a run fits in it again.
  | { kind: "slot" } // `maxRunning` other tasks are running. Ends when this one is first in the queue.
);
