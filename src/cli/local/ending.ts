import { plural } from "../../core/messages/format.ts";
import { stopCauseOf } from "../../core/task/status.ts";
import type { LocalHost } from "../../local/host.ts";
import { isDone } from "../../local/loop.ts";
import type { LocalTask } from "../../local/task.ts";
import { printJson } from "../print.ts";
import { addressee, isStuck } from "./steer.ts";
import { painter, plain, type Tint, wrap } from "./style.ts";
import { costOf, detailsOf, fullReasonOf, INTERRUPTED, summaryOf } from "./summary.ts";

const ENDINGS = {
  Done: { tint: "green", code: 0 },
  Blocked: { tint: "red", code: 2 },
  Waiting: { tint: "yellow", code: 3 },
  Interrupted: { tint: "yellow", code: 130 },
} satisfies Record<string, { tint: Tint; code: number }>;

/** Says how the run ended and what to do next, and sets the exit code. */
export function conclude(host: LocalHost, { obstacle, json }: { obstacle?: string; json?: boolean }): void {
  const { stdout } = process;
  const task = addressee(host.main, host.tasks);
  const [word, reason] = endingOf(task, obstacle);
  const states = host.tasks.flatMap(({ state }) => state ?? []);
  process.exitCode = ENDINGS[word].code;
  if (json) {
    const [own, ...linked] = states.map(summaryOf);
    return printJson({ ...own, ...(word === "Waiting" && { status: "waiting" }), reason, linked });
  }
  const count = states.reduce((total, { iteration }) => total + iteration, 0);
  const head = painter(stdout)(ENDINGS[word].tint, `${word}.`);
  // The word is wrapped with the rest, and painted afterwards, since colour codes take no columns.
  const sentence = wrap(stdout, `${word}. ${task.input.filed ? `In ${task.name}: ` : ""}${plain(reason)}`);
  const lines = [
    head + sentence.slice(word.length + 1),
    ...states.flatMap(({ pullRequest }) => pullRequest?.url ?? []),
    wrap(stdout, `It has taken ${plural(count, "iteration")} and cost ${costOf(states)}.`),
  ];
  const details = word !== "Done" && task.state && wrap(stdout, plain(detailsOf(task.state)), "  ");
  console.log(`\n${[details, lines.join("\n")].filter(Boolean).join("\n\n")}`);
}

function endingOf({ state, activity, input }: LocalTask, obstacle: string | undefined): [keyof typeof ENDINGS, string] {
  const reason = state ? fullReasonOf(state) : "";
  if (obstacle) return ["Waiting", `${obstacle} The agent's work is kept. To go on, run \`ralph resume\`.`];
  const unmerged = input.choices.git === "pr-merge" && state?.stage === "ready";
  if ((isDone(state) && !unmerged) || (state && stopCauseOf(state)) === "idle") return ["Done", reason];
  if (isStuck(state)) return ["Blocked", reason];
  if (activity.signal.aborted) return ["Interrupted", INTERRUPTED];
  return ["Waiting", reason];
}
