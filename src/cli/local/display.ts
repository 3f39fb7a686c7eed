import { writes } from "../../core/agents/roles.ts";
import { dollars } from "../../core/messages/format.ts";
import { proofHeading } from "../../core/messages/proof.ts";
import { outlook } from "../../core/messages/sections.ts";
import { proofOf, specOf, verificationOf } from "../../core/task/queries.ts";
import type { HistoryRow, Run } from "../../core/task/run.ts";
import { reasonOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { formatDuration, SECOND } from "../../core/time.ts";
import type { Event } from "../../local/activity.ts";
import type { LocalTask } from "../../local/task.ts";
import { actionIn, headlineOf, type Live } from "./live.ts";
import { fit, isTerminal, nearby, painter, plain, type Stream, widthOf, wrap } from "./style.ts";
import { costOf } from "./summary.ts";

const PIPE_INTERVAL = 30 * SECOND;

/** Whether an iteration's outcome is still to come: its result has not been used, or waits for the gates. */
function isUndecided(task: Task, iteration: number): boolean {
  const verification = verificationOf(task);
  const awaitsGates = verification?.iteration === iteration && !task.runs.some(({ role }) => !writes(role));
  return awaitsGates || task.runs.some((run) => run.iteration === iteration);
}

const placeOf = (task: LocalTask) => (task.input.filed ? `${task.name} ` : "");

const endOfWait = (task: Task | undefined) => Math.max(0, ...(task?.holds ?? []).map(({ until = 0 }) => until));

/** Prints a line for each thing that happens. On a terminal, the lines below those show what is going on now. */
export class Display {
  readonly #stream: Stream;
  readonly #paint;
  readonly #began = Date.now();
  readonly #live = new Map<string, Live>();
  readonly #shown = new Map<LocalTask, Task | undefined>();
  readonly #ticker: NodeJS.Timeout;
  #drawn = 0;

  constructor(stream: Stream) {
    this.#stream = stream;
    this.#paint = painter(stream);
    this.#ticker = setInterval(() => (isTerminal(stream) ? this.#write("") : this.#report()), SECOND).unref();
  }

  /** What these tasks have done before now is not printed again. */
  follow(tasks: LocalTask[]): void {
    for (const task of tasks) this.#shown.set(task, task.state);
  }

  say(text: string): void {
    this.#write(`${wrap(this.#stream, plain(text))}\n`);
  }

  readonly watch = (event: Event, task: LocalTask): void => {
    const key = (what: string | number) => `${task.folder.path} ${what}`;
    switch (event.kind) {
      case "phase": {
        // A proof runs beside an iteration's gates, and is no part of it.
        if (event.phase === "proof") return this.#begin(key("proof"), { label: "proof:", title: event.detail });
        const label = `${placeOf(task)}#${event.iteration} ${event.phase}:`;
        return this.#begin(key(event.iteration), { label, title: event.detail });
      }
      case "agent": {
        const run = task.state?.runs.find(({ iteration }) => iteration === event.iteration);
        if (!run || !task.state) return;
        const [label, { title }] = [`${placeOf(task)}#${run.iteration} ${run.role}`, specOf(task.state, run.item)];
        return this.#begin(key(run.iteration), { label, title, agent: { model: run.model, costUsd: event.costUsd } });
      }
      case "output": {
        const agent = this.#live.get(key(event.iteration))?.agent;
        if (agent && event.text.trim()) agent.output = event.text;
        return;
      }
      case "ended":
        return void this.#live.delete(key(event.iteration));
      case "gate":
        return this.#begin(key("gate"), { label: "gate:", title: event.name });
      case "gated": {
        this.#live.delete(key("gate"));
        const verdict = event.passed ? this.#paint("green", "passed") : this.#paint("red", "failed");
        const gate = this.#fit(`${event.name} (${formatDuration(event.ms)})`, "    passed ".length);
        this.#write(`    ${verdict} ${gate}\n`);
        return event.passed ? undefined : this.#write(`${this.#paint("dim", `           ${nearby(event.log)}`)}\n`);
      }
      case "record":
        if (!event.state.proofRun) this.#live.delete(key("proof"));
        return this.#record(task, event.state);
      case "reply":
        return this.say(event.text);
    }
  };

  close(): void {
    clearInterval(this.#ticker);
    this.#live.clear();
    this.#shown.clear();
    this.#write("");
  }

  #record(task: LocalTask, state: Task): void {
    const before = this.#shown.get(task);
    // A standing backlog's next round has its linked tasks' cost as its own.
    if (!task.input.filed && !state.branch.name) this.#shown.clear();
    this.#shown.set(task, state);
    const reach = before?.items.length ? "" : outlook(state, task.settings);
    if (reach) this.say(reach);
    for (const row of state.history) {
      const old = before?.history.find(({ iteration }) => iteration === row.iteration);
      const run = state.runs.find(({ iteration }) => iteration === row.iteration);
      const isNews = !before || row.outcome !== old?.outcome || isUndecided(before, row.iteration);
      if (!old && run) this.#heading(task, state, run);
      else if (isNews && !isUndecided(state, row.iteration)) this.#outcome(row);
    }
    const proof = proofOf(state);
    if (proof && (!before || proofOf(before)?.commit !== proof.commit)) {
      this.#indented(`${proofHeading(proof)}. ${plain(proof.summary)}`);
    }
    if (state.pullRequest && !before?.pullRequest) this.#indented(`Opened ${plain(state.pullRequest.url)}`);
    if (endOfWait(state) > endOfWait(before)) this.#indented(plain(reasonOf(state)));
  }

  #heading(task: LocalTask, state: Task, { iteration, role, model, item, attempt }: Run): void {
    const again = attempt > 1 && writes(role) ? `, attempt ${attempt} of ${state.maxAttempts}` : "";
    const head = `${placeOf(task)}#${iteration} ${role} (${plain(model)}${again})`;
    const title = this.#fit(specOf(state, item).title, head.length + 1);
    this.#write(`${this.#paint("bold", head)} ${title}\n`);
  }

  #outcome({ iteration, outcome, commit, seconds, costUsd }: HistoryRow): void {
    const cost = costUsd === undefined ? "" : dollars(costUsd);
    const facts = [commit?.slice(0, 7), formatDuration((seconds ?? 0) * SECOND), cost].filter(Boolean);
    this.#indented(`#${iteration}: ${plain(outcome)} (${facts.join(", ")})`);
  }

  #indented(text: string): void {
    this.#write(`${wrap(this.#stream, text, "    ")}\n`);
  }

  #begin(key: string, live: Omit<Live, "since">): void {
    this.#live.set(key, { ...live, since: Date.now() });
    this.#write("");
  }

  /** A pipe cannot be redrawn, so it gets a line now and then for each agent that has done something new. */
  #report(): void {
    const now = Date.now();
    for (const live of this.#live.values()) {
      const action = actionIn(live.agent?.output ?? "");
      if (!action || action === live.reported?.action || now < (live.reported?.at ?? 0) + PIPE_INTERVAL) continue;
      live.reported = { action, at: now };
      this.#write(`    ${headlineOf({ ...live, title: "" }, now, Infinity)}: ${action}\n`);
    }
  }

  /** One line, which on a terminal fits beside `taken` columns. */
  #fit(text: string, taken: number): string {
    return fit(text, widthOf(this.#stream) - taken - 1);
  }

  #write(text: string): void {
    if (!isTerminal(this.#stream)) return void (text && this.#stream.write(text));
    const now = Date.now();
    const lives = [...this.#live.values()];
    // Rows that have scrolled off the top cannot be erased.
    const room = (this.#stream.rows || Infinity) - 1;
    const doing = lives.flatMap((live) => {
      const headline = this.#paint("cyan", `  > ${headlineOf(live, now, widthOf(this.#stream) - 5)}`);
      const action = 2 * lives.length < room && actionIn(live.agent?.output ?? "");
      return action ? [headline, this.#paint("dim", `    ${this.#fit(action, 4)}`)] : headline;
    });
    const footer = [...doing, ...this.#totals(now, doing.length === 0)].slice(0, room);
    // Wrapping is off for the footer, so that it takes exactly as many rows as are erased.
    const erase = this.#drawn ? `\r\x1b[${this.#drawn}A\x1b[J` : "";
    this.#stream.write(`${erase}${text}\x1b[?7l${footer.map((line) => `${line}\n`).join("")}\x1b[?7h`);
    this.#drawn = footer.length;
  }

  #totals(now: number, idle: boolean): string[] {
    const states = [...this.#shown.values()].flatMap((state) => state ?? []);
    const [state] = states;
    if (!state) return [];
    const done = state.items.filter(({ status }) => status === "done").length;
    const items = state.items.length > 1 ? `${done} of ${state.items.length} items` : "";
    const totals = [items, formatDuration(now - this.#began), `cost: ${costOf(states)}`];
    const lines = [...(idle ? [reasonOf(state)] : []), totals.filter(Boolean).join(" · ")];
    return lines.map((line) => this.#paint("dim", `    ${this.#fit(line, 4)}`));
  }
}
