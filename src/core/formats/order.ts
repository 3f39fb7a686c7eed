import * as z from "zod";
import { AgentName } from "../agents/clis/index.ts";
import { Role, TaskId } from "../task/names.ts";
import { parseStored } from "./versions.ts";

export const ORDER_VERSION = 1;

export { AgentName };

/** Who does an iteration. The model is empty when the agent is to pick its own. */
export const AgentChoice = z.object({
  agent: z.union([AgentName, z.object({ command: z.string() })]),
  model: z.string(),
  effort: z.string().optional(),
});
export type AgentChoice = z.infer<typeof AgentChoice>;

export const Gate = z.object({ pathPrefix: z.string(), command: z.string(), timeoutMs: z.number() });
export type Gate = z.infer<typeof Gate>;

/** Everything that one iteration is told. */
export const Order = z.object({
  version: z.literal(ORDER_VERSION),
  task: TaskId,
  /** The record that holds this order. */
  seq: z.int(),
  nonce: z.string(),
  role: Role,
  iteration: z.int(),
  attempt: z.int(),
  /** The item's title. */
  item: z.string(),
  commit: z.string(),
  /** Merge this base commit first, leaving conflicts to the agent. The change set is then relative to it. */
  mergeWith: z.string().optional(),
  /** For a reviewer: the work is the diff from this commit to `commit`. */
  diffFrom: z.string().optional(),
  casting: AgentChoice,
  prompt: z.string(),
  /** The content of `task.md`, `progress.md` and `feedback.md`. */
  files: z.object({ task: z.string(), progress: z.string(), feedback: z.string() }),
  setup: z.string(),
  gates: z.array(Gate),
  /** Run every gate before the agent, and tell it which already fail. */
  baseline: z.boolean(),
  timeoutMs: z.number(),
  allowanceUsd: z.number(),
  env: z.array(z.string()),
  skills: z.array(z.string()),
});
export type Order = z.infer<typeof Order>;

/** Throws when the text is no order, or a newer one. */
export function parseOrder(json: string): Order {
  const order = parseStored("order", Order, ORDER_VERSION, json);
  if (!order) throw new Error("The order is corrupt.");
  return order;
}

/** What a dispatch carries, and what a run is named after: enough to find the order, and to prove it one's own. */
export interface Ticket {
  key: string;
  seq: number;
  nonce: string;
}

export const formatTicket = ({ key, seq, nonce }: Ticket): string => `${key}/${seq}/${nonce}`;

export function parseTicket(text: string): Ticket | undefined {
  const [, key, seq, nonce] = /^(\d{1,12})\/(\d{1,9})\/([\w-]{1,64})$/.exec(text.trim()) ?? [];
  return key && nonce ? { key, seq: Number(seq), nonce } : undefined;
}

/** A record is a parentless commit under this ref. Its message is the ledger, and its tree holds these files. */
export const recordRef = (key: string, seq: number): string => `refs/ralph/${key}/${seq}`;
export const RECORD_FILES = { dossier: "dossier.json", order: "order.json" };
