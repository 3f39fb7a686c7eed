import type { Failure, FailureKind } from "../core/formats/result.ts";

/** Ends a phase of the iteration with a failure that the result reports. */
export class IterationError extends Error {
  readonly failure: Failure;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.failure = { kind, message };
  }
}

/** Failures that keep the agent from working, and that it has no part in. */
export const OBSTACLES: FailureKind[] = ["setup", "auth", "credit", "usage-limit", "rate-limit", "outage"];

export const CANCELLED = "The iteration was cancelled.";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
