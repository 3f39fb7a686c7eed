import type { Desk } from "../../controller/ports.ts";
import type { Ask } from "../../core/model/world.ts";
import { clip } from "../../core/text/inert.ts";
import { hearFeedback } from "../state/feedback.ts";
import { readText } from "../state/files.ts";
import { saveJob } from "../state/input.ts";
import type { Site } from "../task.ts";

const USER = "user";
const MAX_TITLE = 72;
const NOTES_KEPT = 100;

const done = () => Promise.resolve();

/** The user at the terminal, and the state files. What the ledger shows, `ralph status` reads from the record. */
export function localDesk(site: Site, file: Desk["file"]): Desk {
  const { folder, job } = site;
  const shown: Omit<Ask["shown"], "notes"> = { status: "none" };
  return {
    read() {
      hearFeedback(folder, job);
      const { git, plan = false, mode, iterations } = job.choices;
      return Promise.resolve({
        open: true,
        paused: site.activity.signal.aborted,
        grant: { id: "run", by: USER, allowed: true },
        options: { autoMerge: git === "pr-merge", plan, research: mode === "research", iterations },
        messages: job.messages.map((message) => ({ ...message, author: USER, acknowledged: true })),
        approvals: [],
        shown: { ...shown, notes: job.notes },
      });
    },
    brief() {
      const task = readText(folder.task)?.trim() ?? "";
      const title = titleOf(task);
      const list = job.choices.tasks && `Tasks: ${job.choices.tasks}`;
      const text = [task === title && !/^tasks:/i.test(task) ? "" : task, list].filter(Boolean).join("\n\n");
      return Promise.resolve({ title, text, notes: readText(folder.progress)?.trim() });
    },
    show: (report) => Promise.resolve(void (shown.report = report)),
    mark: (status) => Promise.resolve(void (shown.status = status)),
    say({ id, text }) {
      // Other notes tell of the state, which the end of the run shows in a form that suits a terminal.
      if (id.startsWith("reply-")) site.emit({ kind: "reply", text });
      job.notes = [...job.notes, id].slice(-NOTES_KEPT);
      return Promise.resolve(saveJob(folder, job));
    },
    acknowledge: done,
    enlist: done,
    close: done,
    file,
  };
}

/** The first line that says something. */
export function titleOf(task: string): string {
  const lines = task.split("\n").map((line) => line.replace(/^#+ /, "").trim());
  return clip(lines.find((line) => line && !/^task:?$/i.test(line)) ?? "Task", MAX_TITLE);
}
