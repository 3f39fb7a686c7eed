import { topRung } from "../../agents/agent-choice.ts";
import { type Rejection, workRejected } from "../../task/transitions/attempts.ts";
import type { Rule } from "../step.ts";

/** Sends an item back to a builder. Every rule that spends an attempt does it through here. */
export const reject =
  (rejection: Rejection): Rule =>
  ({ settings }) =>
    workRejected(rejection, { maxAttempts: settings.maxAttempts, topRung: topRung(settings) });
