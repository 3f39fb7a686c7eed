import type { Change } from "../../../src/core/formats/change.ts";
import type { Order } from "../../../src/core/formats/order.ts";
import { readResult, RESULT_VERSION, type RunState } from "../../../src/core/formats/result.ts";
import { allRuns } from "../../../src/core/task/queries.ts";
import { MINUTE, SECOND } from "../../../src/core/time.ts";
import { fails, USUAL_AGENTS, type Answer } from "./agents.ts";
import { edited, editsBetween } from "./git.ts";
import type { Task } from "./task.ts";

const STARTS_AFTER = 10 * SECOND;
const WAITS_FOR_RECORD = MINUTE;
const USUAL_COST_USD = 0.5;

/** One dispatched run, which behaves as the worker does and calls a scripted agent. */
export class WorkflowRun {
  readonly id: string;
  readonly order: Order;
  state: RunState = { state: "running" };
  /** How often the agent was started. */
  paid = 0;
  startedAt?: number;
  endedAt?: number;
  answer?: Answer;
  readonly #task: Task;

  constructor(task: Task, order: Order) {
    this.#task = task;
    this.order = order;
    this.id = String(task.runs.push(this));
    this.#clock.after(STARTS_AFTER, () => this.#claim(this.#clock.now + WAITS_FOR_RECORD));
  }

  get #clock() {
    return this.#task.repository.world.clock;
  }

  cancel() {
    this.#clock.after(5 * SECOND, () => {
      if (this.answer) this.#finish({ ...this.answer, status: "running", ...fails("cancelled"), run: undefined });
      else this.#end({ state: "lost", started: false, why: "it was cancelled" });
    });
  }

  /** A person re-runs it. The agent does not run again, and the first attempt's result is gone. */
  rerun() {
    if (this.state.state === "running") return;
    this.state = { state: "running" };
    this.#clock.after(STARTS_AFTER, () => this.#end({ state: "lost", started: this.paid > 0, why: "it was re-run" }));
  }

  expire() {
    if (this.state.state === "finished") this.state = { state: "lost", started: true, why: "its result has expired" };
  }

  #claim(deadline: number) {
    if (this.state.state !== "running") return;
    const { records, latest, repository } = this.#task;
    const record = records.get(this.order.seq);
    if (!record && this.#clock.now < deadline) return this.#clock.after(STARTS_AFTER, () => this.#claim(deadline));
    const nonce = record?.order?.nonce;
    const own = nonce === this.order.nonce || !repository.world.safeguards.nonceCheck;
    if (own && latest && allRuns(latest).some((run) => run.nonce === nonce && !run.cancelled)) this.#work();
    else this.#end({ state: "lost", started: false, why: "it found no order of its own" });
  }

  #work() {
    const roleOf = (order: Order) => (order.proof ? "prover" : order.role);
    const [role, { timeoutMs }] = [roleOf(this.order), this.order];
    const script = [this.#task.repository.agents[role] ?? USUAL_AGENTS[role]].flat();
    const turn = this.#task.runs.filter((run) => run.answer && roleOf(run.order) === role).length;
    const agent = script[Math.min(turn, script.length - 1)]!;
    const answer = (this.answer = typeof agent === "function" ? agent(this.order, this.#checkout()) : agent);
    if (answer.run === "unstarted") return this.#end({ state: "lost", started: false, why: "no runner took it" });
    if (answer.run === "forbidden") return this.#end({ state: "refused", why: "A policy forbids the workflow." });
    if (!this.order.proof) this.paid++;
    this.startedAt = this.#clock.now;
    if (answer.run === "hangs") return;
    const takes = answer.takes ?? 2 * MINUTE;
    if (takes <= timeoutMs) this.#clock.after(takes, () => this.#finish(answer));
    else this.#clock.after(timeoutMs, () => this.#finish({ ...answer, status: "running", ...fails("timeout") }));
  }

  #checkout() {
    const { git } = this.#task.repository;
    const { commit, mergeWith } = this.order;
    return mergeWith ? git.merge(commit, mergeWith).tree : git.get(commit).tree;
  }

  #finish({ write = {}, cost = USUAL_COST_USD, run, ...rest }: Answer) {
    const { commit, mergeWith, nonce } = this.order;
    if (run === "lost") return this.#end({ state: "lost", started: true, why: "its runner was lost" });
    if (typeof run === "object") return this.#end(readResult(run.text, nonce));
    const tree = edited(this.#checkout(), write);
    const edits = Object.entries(editsBetween(this.#task.repository.git.get(mergeWith ?? commit).tree, tree));
    const changes = edits.map(([path, text]): Change => {
      return text === null ? { path, mode: "deleted" } : { path, mode: "100644", content: btoaUtf8(text) };
    });
    const unresolved = mergeWith && edits.some(([, text]) => text?.includes("<<<<<<<"));
    const result = {
      version: RESULT_VERSION,
      nonce,
      status: "running",
      capabilities: ["proof"],
      usage: cost === null ? {} : { costUsd: cost, inputTokens: 9000, outputTokens: 1000 },
      seconds: (this.#clock.now - (this.startedAt ?? this.#clock.now)) / SECOND,
      ...(unresolved ? fails("unresolved") : { changes }),
      ...rest,
    };
    this.#end(readResult(JSON.stringify(result), nonce));
  }

  #end(state: RunState) {
    if (this.state.state !== "running") return;
    this.state = state;
    this.endedAt ??= this.#clock.now;
    this.#task.changed();
  }
}

const btoaUtf8 = (text: string) => Buffer.from(text).toString("base64");
