/** What can hold a task, in the order in which people are told of them. There may be several at once. */
export const HOLD_KINDS = [
  "question", // An agent asked something. It holds only its own item, and ends when a writer answers.
  "plan", // A plan is on offer. Ends with `/ralph go`, or with directions.
  "base", // The base fails just as the head does. Ends when the base is repaired, or that verification ends.
  "provider", // The provider's usage limit was reached. Ends at `until`.
  "retry", // A run was lost, or the provider was down. Ends at `until`.
  "idle", // An endless loop found nothing to do. Ends at `until`.
  "day", // The repository's budget for the day is spent. Ends when a run fits in it again.
  "slot", // `maxRunning` other tasks are running, or have reserved the day's budget. Ends in order of arrival.
] as const;

/** A reason to start no new run. `startRun` checks them all. */
export type Hold = Question | { kind: Exclude<(typeof HOLD_KINDS)[number], "question">; since: number; until?: number };

export interface Question {
  kind: "question";
  since: number;
  until?: undefined;
  text: string;
  /** The first release did not record it, and such a question holds every item. */
  item?: string;
}
