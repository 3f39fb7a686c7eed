import { plural } from "../../core/messages/format.ts";
import { stopCauseOf } from "../../core/task/status.ts";
import type { LocalHost } from "../../local/host.ts";
import { unpushed } from "../../local/push.ts";
import { isBacklog } from "../../local/state/input.ts";
import { isDone, type LocalTask } from "../../local/task.ts";
import { printJson } from "../print.ts";
import { deliveryOf, describeDelivery } from "./delivery.ts";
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
  const task = subjectOf(host);
  const [word, reason] = endingOf(task, host.tasks, obstacle);
  const repositories = deliveryOf(host.main, host.tasks);
  const states = host.tasks.flatMap(({ state }) => state ?? []);
  process.exitCode = ENDINGS[word].code;
  if (json) {
    const [own, ...linked] = states.map(summaryOf);
    return printJson({ ...own, ...(word === "Waiting" && { status: "waiting" }), reason, linked, repositories });
  }
  const count = states.reduce((total, { iteration }) => total + iteration, 0);
  const head = painter(stdout)(ENDINGS[word].tint, `${word}.`);
  // The word is wrapped with the rest, and painted afterwards, since colour codes take no columns.
  const sentence = wrap(stdout, `${word}. ${task.input.filed ? `In ${task.name}: ` : ""}${plain(reason)}`);
  const lines = [
    head + sentence.slice(word.length + 1),
    ...(repositories.length
      ? [wrap(stdout, describeDelivery(repositories))]
      : [task.state?.pullRequest?.url ?? []].flat()),
    wrap(stdout, `It has taken ${plural(count, "iteration")} and cost ${costOf(states)}.`),
  ];
  const details = word !== "Done" && task.state && wrap(stdout, plain(detailsOf(task.state)), "  ");
  console.log(`\n${[details, lines.join("\n")].filter(Boolean).join("\n\n")}`);
}

/** Whether the work has gone as far as `--git` asks. */
const isDelivered = (task: LocalTask, tasks: LocalTask[]) =>
  task.input.choices.git === "pr-merge"
    ? task.state?.lifecycle.kind === "merged"
    : isDone(task.state) && !unpushed(task, tasks);

/** The task that needs a person, or else the one that the others are waiting for. */
function subjectOf({ main, tasks }: LocalHost): LocalTask {
  const task = addressee(main, tasks);
  if (task !== main || !isDone(main.state)) return task;
  const left = tasks.filter((one) => !isDelivered(one, tasks));
  return left.find(({ state }) => state?.lifecycle.cause.kind !== "merge-order") ?? left[0] ?? main;
}

function endingOf(task: LocalTask, tasks: LocalTask[], obstacle: string | undefined): [keyof typeof ENDINGS, string] {
  const { state, activity, input } = task;
  const reason = state ? fullReasonOf(state) : "";
  if (obstacle) return ["Waiting", `${obstacle} The agent's work is kept. To go on, run \`ralph resume\`.`];
  const isOver = isDelivered(task, tasks) && !isBacklog(input.choices);
  if (isOver || (state && stopCauseOf(state)) === "idle") return ["Done", reason];
  if (isStuck(state)) return ["Blocked", reason];
  if (activity.signal.aborted) return ["Interrupted", INTERRUPTED];
  return ["Waiting", reason];
}
