import type { Tracker } from "../../controller/ports.ts";
import type { TrackerState } from "../../core/decide/world.ts";
import { clip } from "../../core/text/sanitize.ts";
import { readFeedback } from "../state/feedback.ts";
import { readText } from "../state/files.ts";
import { saveInput } from "../state/input.ts";
import type { LocalTask } from "../task.ts";

export const USER = "user";
/** Stands for the label that starts a task on GitHub. */
export const TRIGGER = "run";
const MAX_TITLE = 72;
const NOTES_KEPT = 100;

const done = () => Promise.resolve();

/** The user at the terminal, and the state files. What the ledger shows, `ralph status` reads from the record. */
export function localTracker(task: LocalTask, file: Tracker["file"]): Tracker {
  const { folder, input } = task;
  const shown: Omit<TrackerState["shown"], "notes"> = { status: "none" };
  return {
    read() {
      readFeedback(folder, input);
      const { git, plan = false, mode, iterations } = input.choices;
      return Promise.resolve({
        open: true,
        paused: task.activity.signal.aborted,
        triggerLabel: { id: TRIGGER, by: USER, allowed: true },
        options: { autoMerge: git === "pr-merge", plan, research: mode === "research", iterations },
        messages: input.messages.map((message) => ({ ...message, author: USER, acknowledged: true })),
        approvals: [],
        shown: { ...shown, notes: input.notes },
      });
    },
    taskText() {
      const written = readText(folder.task)?.trim() ?? "";
      const title = titleOf(written);
      const list = input.choices.tasks && `Tasks: ${input.choices.tasks}`;
      const text = [written === title && !/^tasks:/i.test(written) ? "" : written, list].filter(Boolean).join("\n\n");
      return Promise.resolve({ title, text, notes: readText(folder.progress)?.trim() });
    },
    linkedIssue: () => Promise.resolve(undefined),
    thread: () => Promise.resolve([]),
    show: (report) => Promise.resolve(void (shown.report = report)),
    mark: (status) => Promise.resolve(void (shown.status = status)),
    say({ id, text }) {
      // Other notes tell of the state, which the end of the run shows in a form that suits a terminal.
      if (id.startsWith("reply-")) task.emit({ kind: "reply", text });
      input.notes = [...input.notes, id].slice(-NOTES_KEPT);
      return Promise.resolve(saveInput(folder, input));
    },
    acknowledge: done,
    addTriggerLabel: done,
    close: done,
    file,
  };
}

/** The first line that says something. */
export function titleOf(task: string): string {
  const lines = task.split("\n").map((line) => line.replace(/^#+ /, "").trim());
  return clip(lines.find((line) => line && !/^task:?$/i.test(line)) ?? "Task", MAX_TITLE);
}
