import type { Immutable } from "immer";
import * as z from "zod";
import { Proof } from "../formats/proof.ts";
import { Run } from "./run.ts";

/** The run that proves a commit. No agent works in it, so it is no iteration and costs no money. */
export const ProofRun = Run.pick({ nonce: true, seq: true, at: true, commit: true, location: true }).extend({
  /** An earlier run for this commit was lost. */
  isRetry: z.boolean().optional(),
});
export type ProofRun = Immutable<z.infer<typeof ProofRun>>;

export const RecordedProof = Proof.extend({
  commit: z.string(),
  /** It was not run, because the worker was not known to be able to. */
  skipped: z.boolean().optional(),
  /** For `expectations-changed`: the task's own words that ask for that, as a reviewer quoted them. */
  quote: z.string().optional(),
});
export type RecordedProof = Immutable<z.infer<typeof RecordedProof>>;
