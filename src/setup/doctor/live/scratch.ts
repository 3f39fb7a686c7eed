import { randomBytes } from "node:crypto";
import type { Check } from "../../../core/checks/check.ts";
import type { RunState } from "../../../core/formats/result.ts";
import type { Settings } from "../../../core/settings/settings.ts";
import type { RunHandle } from "../../../core/task/run.ts";
import type { Task } from "../../../core/task/task.ts";
import { newTask } from "../../../core/task/transitions/lifecycle.ts";
import type { Connection } from "../../../github/http/connection.ts";
import type { Repository } from "../../../github/repository.ts";
import type { TokenName } from "../../../github/token.ts";
import type { JobLog, WorkflowRun } from "./runs.ts";

export interface LiveOptions {
  repo: string;
  /** With the user's own token, which watches and cleans up. */
  user: Connection;
  /** With the controller's token where that is at hand, and otherwise the user's. */
  ralph: Connection;
  tokenName: TokenName;
  /** In place of each wait's own limit. */
  timeoutMs?: number;
  signal: AbortSignal;
  /** Called before each wait that may be long. */
  onWait: (what: string) => void;
}

/** One live run's work on GitHub. Each check adds what it made or saw, for those that follow and for the clean-up. */
export interface Scratch extends LiveOptions {
  key: string;
  /** As Ralph sees it. */
  repository: Repository;
  base: { name: string; head: string };
  settings: Settings;
  /** The first record exists. */
  recorded?: boolean;
  /** Of the scratch branch. */
  head?: string;
  /** No `paths` filter of CI lets the scratch file through. */
  filteredOut?: boolean;
  run?: RunHandle;
  worker?: { run: WorkflowRun; state: RunState; log: JobLog };
  pull?: { number: number; draft: boolean; at: number };
  checks?: Check[];
  controlRuns?: WorkflowRun[];
}

export const randomHex = (): string => randomBytes(6).toString("hex");

/** A record holds a task, so the doctor makes one up. No controller reads it. */
export const taskOf = ({ repo, key }: Scratch): Task => ({
  ...newTask({ repo, key }, { asker: "", mode: "implement", iterations: 1, title: "ralph doctor --live" }, Date.now()),
  ...{ seq: 1, writer: randomHex() },
});

/** The limit of a wait that usually has `ms`. */
export const within = ({ timeoutMs, signal }: Scratch, ms: number) => ({ ms: timeoutMs ?? ms, signal });
