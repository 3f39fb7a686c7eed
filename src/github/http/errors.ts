import { PermanentError } from "../../core/errors.ts";
import { sanitizeLine } from "../../core/text/sanitize.ts";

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
  errors?: { type?: string; message?: string }[];
}

const GRAPHQL_STATUS: Record<string, number> = {
  FORBIDDEN: 403,
  INSUFFICIENT_SCOPES: 403,
  NOT_FOUND: 404,
  UNPROCESSABLE: 422,
  RATE_LIMIT: 429,
  RATE_LIMITED: 429,
};

export function statusOf(error: unknown): number | undefined {
  const { status, errors } = error as Failure;
  return status ?? GRAPHQL_STATUS[errors?.[0]?.type ?? ""];
}

export const headersOf = (error: unknown) => (error as Failure).response?.headers ?? (error as Failure).headers ?? {};

export const says = (error: unknown, pattern: RegExp): boolean => pattern.test((error as Failure).message ?? "");

/** GitHub's error message, safe to quote in a report. */
export function errorMessage(error: unknown): string {
  const { errors, message = "" } = error as Failure;
  const text = errors?.[0]?.message ?? message;
  return sanitizeLine(text.split(" - http")[0] ?? "", 400).replace(/\.$/, "");
}

/** The write may have taken effect all the same. */
export const outcomeUnknown = (error: unknown): boolean =>
  !(error instanceof NotYet || error instanceof PermanentError) && (statusOf(error) ?? 500) >= 500;

/** For `.catch`: these statuses mean "there is none". */
export const absentOn =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!statuses.includes(statusOf(error) ?? 0)) throw error;
  };

/** Causes that GitHub gives only in its message, and what to do about each. The first that matches counts. */
const FIXES: [RegExp, string][] = [
  [
    /secret detected|push protection|contain secrets/i,
    "Push protection found a secret. Take it out of the task or the change, and revoke it.",
  ],
  [
    /`?workflows?`? (permission|scope)/i,
    "Give Ralph the Workflows permission, or make this change to the workflow files yourself.",
  ],
  [/queued for merging/i, "Take the pull request out of the merge queue."],
  [/protected branch|rule violation|ruleset/i, "Change that rule, or let Ralph bypass it."],
  [/issue is locked/i, "Unlock the conversation."],
  [/was archived/i, "Unarchive the repository."],
];

/** One permission, or several that are all needed. */
type Permission = string | string[];

/** The `PermanentError` that a failure amounts to, or else the failure itself. */
export function explained(error: unknown, action: string, permission: Permission): unknown {
  const { status = 500, errors } = error as Failure;
  // A GraphQL error need not have a type, so its message counts without one.
  if (status >= 500 && !errors) return error;
  const names = [permission].flat().map((name) => `"${name}"`);
  const addPermission = `Give Ralph's App or token the permission${names.length > 1 ? "s" : ""} ${names.join(" and ")}.`;
  // GitHub documents a 401 for a GraphQL call that lacks a permission, and is seen to answer FORBIDDEN.
  const forbidden = statusOf(error) === 403 || says(error, /not accessible by/i);
  const fix = FIXES.find(([pattern]) => says(error, pattern))?.[1] ?? (forbidden ? addPermission : undefined);
  return fix ? new PermanentError(`GitHub would not let Ralph ${action}: ${errorMessage(error)}. ${fix}`) : error;
}

/** For `.catch`: throws what `explained` makes of the failure. */
export const needs =
  (permission: Permission, action: string) =>
  (error: unknown): never => {
    throw explained(error, action, permission);
  };
