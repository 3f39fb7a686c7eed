import type { Immutable } from "immer";
import * as z from "zod";
import { Role } from "../agents/roles.ts";

/** The workflow run that carries out an order. A local run has neither field. */
export const RunLocation = z.object({ id: z.string().optional(), url: z.string().optional() });
export type RunLocation = z.infer<typeof RunLocation>;

/** One iteration, from its order until its result has been used. */
export const Run = z.object({
  nonce: z.string(),
  /** The record that holds the order. */
  seq: z.int(),
  iteration: z.int(),
  role: Role,
  item: z.string(),
  attempt: z.int(),
  commit: z.string(),
  /** The base commit that the builder merges. */
  mergeWith: z.string().optional(),
  /** A reviewer's focus. */
  focus: z.string().optional(),
  model: z.string(),
  reservedUsd: z.number(),
  at: z.number(),
  location: RunLocation,
  /** It carried a writer's fresh directions, so it may drop and reorder items. */
  directed: z.boolean().optional(),
  /** How many remarks writers had made when it started. */
  remarks: z.int().optional(),
  /** Ralph cancelled it because its work is no longer wanted. */
  cancelled: z.boolean().optional(),
  /** When Ralph cancelled it for outliving every time-out. */
  cutOffAt: z.number().optional(),
  /** It has ended and its cost is booked. Its result may still have to wait for the branch. */
  settled: z.boolean().optional(),
});
export type Run = Immutable<z.infer<typeof Run>>;

/** Enough to find a run, be it an iteration or a proof. */
export type RunHandle = Pick<Run, "nonce" | "seq" | "at" | "location">;

/** One iteration, as the report shows it. */
export const HistoryRow = z.object({
  iteration: z.int(),
  role: Role,
  item: z.string(),
  model: z.string(),
  url: z.string().optional(),
  /** The id of the run's artifact that holds its transcript. */
  transcriptId: z.int().optional(),
  commit: z.string().optional(),
  outcome: z.string(),
  /** Absent when unknown. */
  costUsd: z.number().optional(),
  credits: z.number().optional(),
  tokens: z.number().optional(),
  seconds: z.number().optional(),
});
export type HistoryRow = Immutable<z.infer<typeof HistoryRow>>;
