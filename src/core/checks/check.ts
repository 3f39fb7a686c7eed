/** The latest try of one check on one commit. */
export interface Check {
  /** Differs from try to try. */
  id: string;
  /** As branch rules and the `ci` settings name it. */
  name: string;
  /** The workflow that it belongs to, which the `ci` settings may also name. */
  workflow?: string;
  /**
   * `skipped` includes neutral. `cancelled` includes stale. `human` waits for a person to satisfy it.
   * `held` is CI that may not start until someone approves it.
   */
  state: "pending" | "passed" | "failed" | "cancelled" | "skipped" | "human" | "held";
  /**
   * A workflow run, rather than one of its jobs. It is listed while it is unfinished or held, since its jobs may not
   * exist yet, and when it ended badly with no job to show for it.
   */
  run?: boolean;
  /** When it last changed, in epoch milliseconds. */
  at: number;
  url?: string;
  rerunnable: boolean;
}
