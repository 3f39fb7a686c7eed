import type { Gate, Order } from "../../src/core/formats/order.ts";

/** A builder's order, whose agent is a shell script. */
export const anOrder = (commit: string, command: string, more: Partial<Order> = {}): Order => ({
  task: { repo: "acme/repo", key: "7" },
  seq: 2,
  nonce: "n0nce",
  role: "builder",
  iteration: 4,
  attempt: 2,
  item: "Fix the till",
  commit,
  agentChoice: { agent: { command }, model: "small" },
  prompt: "Do the task.",
  files: { task: "The task.", progress: "Earlier notes.", feedback: "CI was red." },
  setup: "",
  gates: [],
  baseline: false,
  timeoutMs: 60_000,
  allowanceUsd: 10,
  env: [],
  skills: [],
  ...more,
});

export const aGate = (command: string, pathPrefix = "", timeoutMs = 60_000): Gate => ({
  command,
  pathPrefix,
  timeoutMs,
});
