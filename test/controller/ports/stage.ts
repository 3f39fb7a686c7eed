import type { Ports } from "../../../src/controller/ports.ts";
import type { Publication } from "../../../src/core/formats/change.ts";
import { decodeTask, encodeContext, encodeLedger } from "../../../src/core/formats/codec.ts";
import type { Ledger } from "../../../src/core/formats/ledger.ts";
import { ledgerComment } from "../../../src/core/formats/ledger-text.ts";
import { Settings } from "../../../src/core/settings/settings.ts";
import type { Task } from "../../../src/core/task/task.ts";
import type { TaskId } from "../../../src/core/task/names.ts";
import { admitOwn } from "../../../src/core/decide/intake/admit.ts";
import type { Edits } from "../../simulation/world/git.ts";

export const FILES = { "a.txt": "one\ntwo\nthree\n", "b.txt": "naïve\n" };
export const TASK_TEXT = { title: "Fix the parser", text: "It should read dates." };

/** One implementation of the ports, with a task that a writer has handed over in a repository that holds `FILES`. */
export interface Stage {
  task: TaskId;
  /** A fresh set, as for a new look. */
  ports(): Ports;
  /** A person commits to the task's branch. */
  push(edits: Edits): Promise<string>;
}

/** The same on a host with issues, pull requests and CI. */
export interface HostedStage extends Stage {
  writer: string;
  pushToBase(edits: Edits): Promise<unknown>;
  comment(text: string): Promise<unknown>;
  unlabel(): Promise<unknown>;
  approve(): Promise<unknown>;
  requireApproval(): Promise<unknown>;
  postCheck(
    sha: string,
    name: string,
    state: "pending" | "passed" | "failed" | "skipped",
    log?: string,
  ): Promise<unknown>;
  /** Lets time pass until the condition holds. */
  until(condition: () => Promise<unknown>): Promise<unknown>;
}

export function aState(task: TaskId, ledger: Partial<Ledger>): Task {
  const origin = { autoMerge: false, notify: [] };
  const state = admitOwn(
    task,
    { ...TASK_TEXT, asker: "someone", origin, mode: "implement", iterations: 3 },
    "a.b",
    Date.now(),
  );
  return decodeTask({ ...encodeLedger(state), ...ledger }, encodeContext(state));
}

export const reportFor = (task: Task) => `**Ralph** is at work.\n\n${ledgerComment(encodeLedger(task))}`;

/** A commit on top of the branch as it is now. */
export async function aPublication(stage: Stage, edits: Edits): Promise<Publication> {
  const { name, head, base } = await stage.ports().repo.branch();
  const changes = Object.entries(edits).map(([path, text]) =>
    text === null
      ? { path, mode: "deleted" as const }
      : { path, mode: "100644" as const, content: Buffer.from(text).toString("base64") },
  );
  const parent = head ?? base.head;
  const message = "Change it\n\nRalph-Iteration: 1";
  return { branch: name, expected: head, parents: [parent], treeOf: parent, changes, message, signoff: false };
}

export const publish = async (stage: Stage, edits: Edits) =>
  stage.ports().repo.publish(await aPublication(stage, edits));

/** Gives the head. */
export async function propose(stage: Stage, { draft = false } = {}): Promise<string> {
  const head = await publish(stage, { "a.txt": "changed\n" });
  const report = reportFor(aState(stage.task, { seq: 1 }));
  await stage.ports().repo.openPullRequest({
    base: "main",
    title: "Title",
    description: "Words.",
    report,
    pr: Settings.parse({ pr: { draft } }).pr,
  });
  return head!;
}
