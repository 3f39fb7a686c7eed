import type { Order } from "../../../src/core/formats/order.ts";
import type { ProofOutcome } from "../../../src/core/formats/proof.ts";
import type { Failure, Result } from "../../../src/core/formats/result.ts";
import type { Role } from "../../../src/core/agents/roles.ts";
import type { Edits, Tree } from "./git.ts";

/** What a scripted agent does in one iteration. */
export interface Answer extends Partial<Result> {
  write?: Edits;
  /** Null for an agent that reports no cost. */
  cost?: number | null;
  takes?: number;
  /** The run ends with no result, before or after the agent started; or it never ends; or its result is this text. */
  run?: "unstarted" | "lost" | "hangs" | "forbidden" | { text: string };
}

export type Agent = Answer | ((order: Order, files: Tree) => Answer);

/** A list is played in turn for each task, and its last entry repeats. */
export type Agents = Record<Role | "prover", Agent | Agent[]>;

/** A file of the item's own, so that items do not collide. */
export const fileOf = (order: Order) => `src/${order.item.replace(/\W+/g, "-").toLowerCase()}.js`;

const writes =
  (line: string, answer: Answer): Agent =>
  (order) => ({ write: { [fileOf(order)]: `${line}\n// iteration ${order.iteration}\n` }, ...answer });

export const completes = (more: Answer = {}) => writes("works", { status: "complete", ...more });
export const progresses = (more: Answer = {}) => writes("works", { status: "running", ...more });
export const breaks = (bug = "expected 2 to be 3", more: Answer = {}) =>
  writes(`BUG ${bug}`, { status: "complete", ...more });

export const fails = (kind: Failure["kind"], more: Partial<Failure> = {}): Answer => ({
  failure: { kind, message: `The agent failed: ${kind}.`, ...more },
});

export const approves = (more: Answer = {}): Answer => ({ message: '{"approve": true, "findings": []}', ...more });
export const rejects = (text: string): Answer => ({
  message: JSON.stringify({ approve: false, findings: [{ file: "src/a.js", line: 1, blocking: true, text }] }),
});

export const plans = (...items: object[]): Answer => ({
  message: JSON.stringify({ items: items.map((item) => ({ criteria: ["It works."], dependsOn: [], ...item })) }),
});

/** What the worker makes of an order for a proof, in which no agent runs. */
export const proves = (outcome: ProofOutcome, more: Answer = {}): Answer => ({
  proof: {
    outcome,
    summary: `It is ${outcome}.`,
    runs: [{ name: "the new tests on the old source", passed: false, output: "1 failed" }],
  },
  ...more,
});

export const USUAL_AGENTS: Agents = {
  prover: proves("proven"),
  builder: completes(),
  reviewer: approves(),
  planner: plans({ id: "a", title: "Parse" }, { id: "b", title: "Print", dependsOn: ["a"] }),
  researcher: (order) => ({ status: "complete", write: { "docs/findings.md": `Found in ${order.iteration}.\n` } }),
};
