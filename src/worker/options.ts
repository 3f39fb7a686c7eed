import type { AgentName } from "../core/formats/order.ts";
import type { Usage } from "../core/formats/result.ts";

export type Env = Record<string, string | undefined>;

/** An agent's conversation, as plain JSON. Some CLIs report totals for all of it, so `spent` is what is paid for. */
export interface Session {
  agent: AgentName;
  id: string;
  spent: Usage;
}

export interface WorkOptions {
  /** The root of a git work tree that is the worker's to overwrite. Ignored files are left in place. */
  dir: string;
  /** The host's environment, of which only an allow-listed part goes further. */
  env: Env;
  /** Ends the iteration with a `cancelled` result that holds the work so far. */
  signal?: AbortSignal;
  /** Takes whole lines, capped and without secrets. */
  log?: (text: string) => void;
  /** Called as each phase begins. `detail` is its command, or the agent's name. */
  onPhase?: (phase: "setup" | "baseline" | "agent" | "gate", detail: string) => void;
  /** Values that must reach neither the agent nor the result, such as the host's own token. */
  secrets?: string[];
  /**
   * This is the user's own machine, whose logins may stand in for a key and whose other processes may be in `dir`.
   */
  inherit?: boolean;
  /** The host has put untracked files in `dir`. They stay, and count as made by `setup`. */
  keepUntracked?: boolean;
  /** The host runs the gates on the finished work itself, so the worker runs them only as the baseline. */
  baselineOnly?: boolean;
  /** The conversation that a builder or researcher goes on with. */
  session?: Session;
  /** Called with the conversation to go on with next time, or with undefined when it is best to start afresh. */
  onSession?: (session: Session | undefined) => void;
}
