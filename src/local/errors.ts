/** The run ends as waiting, with no attempt spent and no result dropped. The message says what the user must do. */
export class NeedsUser extends Error {}

/** The user is in the middle of a git command, such as a rebase, that a moving branch would break. */
export class GitIsBusy extends NeedsUser {}
