import type { Octokit } from "@octokit/rest";

/** The repository on GitHub, seen with the user's own token. */
export interface Remote {
  github: Octokit;
  at: { owner: string; repo: string };
}

export type Repository = Awaited<ReturnType<Octokit["rest"]["repos"]["get"]>>["data"];

/** For `.catch`: undefined for what the token may not see or this server lacks. Other errors are thrown. */
export function ignoreHidden(failure: { status?: number; message?: string }): undefined {
  const hidden = (failure.status === 403 || failure.status === 404) && !/rate limit/i.test(failure.message ?? "");
  if (!hidden) throw failure as Error;
}
