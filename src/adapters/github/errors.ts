import { Refusal } from "../../core/model/refusal.ts";
import { inertLine } from "../../core/text/inert.ts";

/** Trying again will help, but not before `retryAt`. */
export class NotYet extends Error {
  readonly retryAt: number;

  constructor(message: string, retryAt: number) {
    super(message);
    this.retryAt = retryAt;
  }
}

/** Two reads disagree, or one does not show a write yet. */
export const lagging = (what: string): NotYet => new NotYet(`GitHub does not show ${what} yet.`, Date.now() + 1000);

interface Failure {
  status?: number;
  message?: string;
  headers?: Record<string, string | undefined>;
  response?: { headers?: Record<string, string | undefined>; data?: unknown };
  /** GraphQL reports its errors inside a 200. */
  errors?: { type?: string }[];
}

const GRAPHQL_STATUS: Record<string, number> = {
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  UNPROCESSABLE: 422,
  RATE_LIMITED: 429,
};

export function statusOf(error: unknown): number | undefined {
  const { status, errors } = error as Failure;
  return status ?? GRAPHQL_STATUS[errors?.[0]?.type ?? ""];
}

export const headersOf = (error: unknown) => (error as Failure).response?.headers ?? (error as Failure).headers ?? {};

export const says = (error: unknown, pattern: RegExp): boolean => pattern.test((error as Failure).message ?? "");

/** GitHub's own words, fit to quote in a report. */
export const wordsOf = (error: unknown): string =>
  inertLine(((error as Failure).message ?? "").split(" - http")[0] ?? "", 400).replace(/\.$/, "");

/** The write may have taken effect all the same. */
export const outcomeUnknown = (error: unknown): boolean =>
  !(error instanceof NotYet || error instanceof Refusal) && (statusOf(error) ?? 500) >= 500;

/** For `.catch`: these statuses mean "there is none". */
export const absentOn =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!statuses.includes(statusOf(error) ?? 0)) throw error;
  };

/** The `Refusal` that a failure amounts to, or else the failure itself. */
export function explained(error: unknown, action: string, permission: string): unknown {
  const status = statusOf(error);
  const refusal = (fix: string) => new Refusal(`GitHub would not let Ralph ${action}: ${wordsOf(error)}. ${fix}`);
  if (outcomeUnknown(error) || status === undefined) return error;
  if (says(error, /secret detected|push protection|contain secrets/i)) {
    return refusal("Push protection found a secret. Take it out of the task or the change, and revoke it.");
  }
  if (says(error, /`?workflows?`? (permission|scope)/i)) {
    return refusal("Give Ralph the Workflows permission, or make this change to the workflow files yourself.");
  }
  if (says(error, /protected branch|rule violation|ruleset/i)) {
    return refusal("Change that rule, or let Ralph bypass it.");
  }
  return status === 403 ? refusal(`Give Ralph's App or token the permission "${permission}".`) : error;
}

/** For `.catch`: throws what `explained` makes of the failure. */
export const needs =
  (permission: string, action: string) =>
  (error: unknown): never => {
    throw explained(error, action, permission);
  };
