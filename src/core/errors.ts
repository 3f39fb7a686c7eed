/**
 * The world said no, and will again until a person fixes something: a missing workflow, a missing permission.
 * The message says what, and how. Any other error is taken as passing, and the pass is tried again.
 */
export class PermanentError extends Error {}

/** For `.catch`: a `PermanentError` means "there is none". */
export function absentIfPermanent(error: unknown): undefined {
  if (!(error instanceof PermanentError)) throw error;
}
