import type { Failure, Result } from "../../core/formats/result.ts";
import { formatDuration, MINUTE } from "../../core/time.ts";
import { CANCELLED } from "../errors.ts";
import type { Exit } from "../process/run.ts";

/** What one run of an agent came to. */
export type AgentOutcome = Pick<Result, "message" | "usage" | "failure">;

/** A CLI prints each step, and gives up on one of its own commands after ten minutes. */
export const MAX_SILENCE_MS = 20 * MINUTE;

/** The failure of an agent that the worker had to stop. */
export function stoppedFailure({ stopped }: Exit, timeoutMs: number): Failure | undefined {
  const messages = {
    cancelled: CANCELLED,
    timeout: `The agent timed out after ${formatDuration(timeoutMs)}. Take a smaller step, and run no command that waits.`,
    silent: `The agent printed nothing for ${formatDuration(MAX_SILENCE_MS)}, and was stopped. Run no command that waits.`,
  };
  return stopped && { kind: stopped, message: messages[stopped] };
}

export const howItEnded = ({ code }: Exit): string => (code === undefined ? "was killed" : `exited with code ${code}`);
