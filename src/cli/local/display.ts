import { writes } from "../../core/agents/roles.ts";
import { dollars } from "../../core/messages/format.ts";
import { outlook } from "../../core/messages/sections.ts";
import { proofOf, specOf, verificationOf } from "../../core/task/queries.ts";
import type { HistoryRow, Run } from "../../core/task/run.ts";
import { reasonOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { clip } from "../../core/text/sanitize.ts";
import { formatDuration, SECOND } from "../../core/time.ts";
import type { Event } from "../../local/activity.ts";
import type { LocalTask } from "../../local/task.ts";
import { isTerminal, nearby, painter, plain, type Stream, wrap } from "./style.ts";
import { costOf } from "./summary.ts";

/** Whether an iteration's outcome is still to come: its result has not been used, or waits for the gates. */
function isUndecided(task: Task, iteration: number): boolean {
  const verification = verificationOf(task);
  const awaitsGates = verification?.iteration === iteration && !task.runs.some(({ role }) => !writes(role));
  return awaitsGates || task.runs.some((run) => run.iteration === iteration);
}

const endOfWait = (task: Task | undefined) => Math.max(0, ...(task?.holds ?? []).map(({ until = 0 }) => until));

/** Prints a line for each thing that happens. On a terminal, the lines below those show what is going on now. */
export class Display {
  readonly #stream: Stream;
  readonly #paint;
  readonly #began = Date.now();
  readonly #live = new Map<string, { text: string; since: number }>();
  readonly #shown = new Map<LocalTask, Task | undefined>();
  readonly #ticker?: NodeJS.Timeout;
  #drawn = 0;

  constructor(stream: Stream) {
    this.#stream = stream;
    this.#paint = painter(stream);
    if (isTerminal(stream)) this.#ticker = setInterval(() => this.#write(""), SECOND).unref();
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
        if (event.phase === "proof") return this.#begin(key("proof"), `proof: ${event.detail}`);
        const run = task.state?.runs.find(({ iteration }) => iteration === event.iteration);
        const doing = event.phase === "agent" ? `${run?.role} (${run?.model})` : `${event.phase}: ${event.detail}`;
        return this.#begin(key(event.iteration), `#${event.iteration} ${doing}`);
      }
      case "gate":
        return this.#begin(key("gate"), `gate: ${event.name}`);
      case "gated": {
        this.#live.delete(key("gate"));
        const verdict = event.passed ? this.#paint("green", "passed") : this.#paint("red", "failed");
        const gate = this.#fit(`${event.name} (${formatDuration(event.ms)})`, "    passed ".length);
        this.#write(`    ${verdict} ${gate}\n`);
        return event.passed ? undefined : this.#write(`${this.#paint("dim", `           ${nearby(event.log)}`)}\n`);
      }
      case "record":
        if (!event.state.proofRun) this.#live.delete(key("proof"));
        for (const row of event.state.history) {
          const run = event.state.runs.find(({ iteration }) => iteration === row.iteration);
          if (!run || run.settled) this.#live.delete(key(row.iteration));
        }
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
      this.#indented(`Proof: ${proof.outcome}. ${plain(proof.summary)}`);
    }
    if (state.pullRequest && !before?.pullRequest) this.#indented(`Opened ${plain(state.pullRequest.url)}`);
    if (endOfWait(state) > endOfWait(before)) this.#indented(plain(reasonOf(state)));
  }

  #heading(task: LocalTask, state: Task, { iteration, role, model, item, attempt }: Run): void {
    const place = task.input.filed ? `${task.name} ` : "";
    const again = attempt > 1 && writes(role) ? `, attempt ${attempt} of ${state.maxAttempts}` : "";
    const head = `${place}#${iteration} ${role} (${model}${again})`;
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

  #begin(key: string, text: string): void {
    this.#live.set(key, { text, since: Date.now() });
    this.#write("");
  }

  /** One line, which on a terminal fits beside `taken` columns. */
  #fit(text: string, taken: number): string {
    const line = plain(text).replace(/\s+/g, " ");
    return this.#ticker ? clip(line, (this.#stream.columns || 80) - taken - 1) : line;
  }

  #write(text: string): void {
    if (!this.#ticker) return void (text && this.#stream.write(text));
    const now = Date.now();
    const doing = [...this.#live.values()].map(({ text, since }) => {
      const time = formatDuration(now - since);
      return `  > ${this.#fit(text, time.length + 6)}  ${time}`;
    });
    const footer = [...doing.map((line) => this.#paint("cyan", line)), ...this.#totals(now, doing.length === 0)];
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
