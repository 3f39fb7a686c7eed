import * as z from "zod";
import { AgentName } from "../agents/clis/index.ts";
import { Role } from "../agents/roles.ts";
import { TaskId } from "../task/names.ts";
import { ProofRequest } from "./proof.ts";
import { parseStored } from "./versions.ts";

/** Version 2 is an order that a worker of the first release must not run, as it would start an agent for it. */
const ORDER_VERSION = 2;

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

const StoredOrder = z.object({
  version: z.literal([1, ORDER_VERSION]),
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
  /** The addresses in people's text that look like attachments. The worker saves those that are GitHub's own. */
  attachments: z.array(z.string()).optional(),
  setup: z.string(),
  /** The head of the base. If `setup` fails, and passes there, that is for the agent to fix. Its attributes say which files are generated. */
  base: z.string().optional(),
  gates: z.array(Gate),
  /** Run every gate before the agent, and tell it which already fail. */
  baseline: z.boolean(),
  /** Fingerprints from an earlier run's baseline. With it, even empty, a gate that fails as it did then is left to CI. */
  baselineFailures: z.array(z.string()).optional(),
  timeoutMs: z.number(),
  allowanceUsd: z.number(),
  /** Count the spend in the agent's traffic to its provider. */
  meter: z.boolean().optional(),
  env: z.array(z.string()),
  skills: z.array(z.string()),
  /** No agent runs: the worker proves the change from `diffFrom` to `commit` instead. */
  proof: ProofRequest.optional(),
  /** No agent runs: the worker only tries `setup` and the gates, for `ralph doctor --live`. */
  doctor: z.boolean().optional(),
});

/** Everything that one iteration is told. */
export type Order = Omit<z.infer<typeof StoredOrder>, "version" | "casting"> & { agentChoice: AgentChoice };

export const orderJson = ({ agentChoice, ...order }: Order): string =>
  JSON.stringify({ version: order.proof || order.doctor ? ORDER_VERSION : 1, ...order, casting: agentChoice });

/** Throws when the text is no order, or a newer one. */
export function parseOrder(json: string): Order {
  const stored = parseStored("order", StoredOrder, ORDER_VERSION, json);
  if (!stored) throw new Error("The order is corrupt.");
  const { casting: agentChoice, ...order } = stored;
  return { ...order, agentChoice };
}

/** What a dispatch carries, and what a run is named after: enough to find the order, and to prove it one's own. */
export interface Ticket {
  key: string;
  seq: number;
  nonce: string;
}

export const formatTicket = ({ key, seq, nonce }: Ticket): string => `${key}/${seq}/${nonce}`;

/** The key of a run of `ralph doctor --live`. The first release refuses a ticket with one, before it reads any order. */
export const DOCTOR_KEY = /^doctor-[\da-f]{12}$/;

export function parseTicket(text: string): Ticket | undefined {
  const [, key, seq, nonce] = /^(\d{1,12}|doctor-[\da-f]{12})\/(\d{1,9})\/([\w-]{1,64})$/.exec(text.trim()) ?? [];
  return key && nonce ? { key, seq: Number(seq), nonce } : undefined;
}

/** A record is a parentless commit under this ref. Its message is the ledger, and its tree holds these files. */
export const recordRef = (key: string, seq: number): string => `refs/ralph/${key}/${seq}`;
export const RECORD_FILES = { context: "dossier.json", order: "order.json" };
