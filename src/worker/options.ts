import type { AgentName } from "../core/formats/order.ts";
import type { Usage } from "../core/formats/result.ts";
import type { Env } from "../git/git.ts";

/** An agent's conversation, as plain JSON. Some CLIs report totals for all of it, so `spent` is what is paid for. */
export interface Session {
  agent: AgentName;
  id: string;
  spent: Usage;
}

/** The GitHub that a job runs on, and its read-only token, which goes only to `api`. */
export interface GitHubAccess {
  server: string;
  api: string;
  repository: string;
  token: string;
}

export interface WorkOptions {
  /** A clone that is the worker's to overwrite. Untracked files stay, and count as made by `setup`. */
  dir: string;
  /** The host's environment, of which only an allow-listed part goes further. */
  env: Env;
  /** Ends the iteration with a `cancelled` result that holds the work so far. */
  signal?: AbortSignal;
  /** Takes whole lines, capped and without secrets. */
  log?: (text: string) => void;
  /** Called as each phase begins. `detail` is its command, the agent's name, or the name of a proof's run. */
  onPhase?: (phase: "setup" | "baseline" | "agent" | "gate" | "proof", detail: string) => void;
  /** Called with the whole prompt, without secrets, as the agent starts. */
  onPrompt?: (prompt: string) => void;
  /** Called when the agent's work cannot be read. The result then fails, and `salvage` can try again. */
  onReadError?: (message: string) => void;
  /** Values that must reach neither the agent nor the result, such as the host's own token. */
  secrets?: string[];
  /**
   * This is the user's own machine: its logins may stand in for a key, its other processes may be in `dir`, and the
   * result may move a submodule or write to Git LFS.
   */
  inherit?: boolean;
  /** Without it, no attachment is fetched. */
  github?: GitHubAccess;
  /** The host has checked the order's commit out already. */
  checkedOut?: boolean;
  /** The host runs the gates on the finished work itself, so the worker runs them only as the baseline. */
  baselineOnly?: boolean;
  /** The conversation that a builder or researcher goes on with. */
  session?: Session;
  /** Called with the conversation to go on with next time, or with undefined when it is best to start afresh. */
  onSession?: (session: Session | undefined) => void;
}
