/** The ways in which one repository's GitHub can be awkward. They may be changed at any time. */
export interface Quirks {
  /** For this long after a write, the controller reads old answers and cannot see a new ref. */
  lagMs?: number;
  /** How long `mergeable` stays null. */
  mergeableDelayMs?: number;
  /** A new run is missing from listings for this long. */
  runsListedLateMs?: number;
  /** Runs for pushes and pull requests appear this late. */
  ciStartsLateMs?: number;
  /** Runs for pull requests end as `action_required` until somebody approves them. */
  ciNeedsApproval?: boolean;
  /** Another App leaves an empty, queued check suite on every commit that is pushed. */
  emptySuites?: boolean;
  /** As Enterprise Server: a dispatch that asks for its run is refused, and `merge-async` does not exist. */
  enterpriseServer?: boolean;
  /** One dispatch starts two runs. */
  duplicateDispatches?: boolean;
  /** An Actions policy fails the runs of these events. */
  forbiddenEvents?: string[];
  /** Only branches and tags can be created. */
  noCustomRefs?: boolean;
  /** Creating a ref that exists overwrites it. */
  overwritesRefs?: boolean;
  /** `updateRefs` checks only ancestry, as REST does. */
  ignoresBeforeOid?: boolean;
  /** No runner has the labels that dispatched jobs ask for, so they stay queued. */
  noRunners?: boolean;
  noDrafts?: boolean;
  /** A private repository on the Free plan cannot read or set branch rules. */
  freePlan?: boolean;
  /** Where a token without the Workflows permission is refused. By default, only for files that no branch has. */
  workflowRefusals?: { trees?: boolean; refs?: boolean; merges?: boolean };
  /** Blobs that match are refused, as by push protection. */
  pushProtection?: RegExp;
  artifactQuotaFull?: boolean;
  /** How many of the next uploads expire at once. */
  expiringArtifacts?: number;
  /** How many of the next dispatched jobs lose their runner just before uploading. */
  lostRunners?: number;
  /** What a merge queue does with a pull request. By default it merges. */
  mergeQueue?: "merges" | "ejects" | "holds";
  /** Under a merge queue, a pull request that could join it reads `blocked`, not `clean`. */
  blockedByQueue?: boolean;
  /** Every webhook of this repository is lost. */
  dropWebhooks?: boolean;
  /** Every webhook of this repository arrives twice. */
  duplicateWebhooks?: boolean;
  /** Each entry spoils the controller's next call that it matches, such as `/^POST .*\/pulls$/`, and is then used up. */
  failures?: { call: RegExp; lostReply?: boolean; status?: number }[];
}
