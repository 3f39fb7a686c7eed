import type { FailureKind, Usage } from "../../formats/result.ts";
import type { Price } from "../usage.ts";

type Env = Record<string, string | undefined>;

/** The price class of a model. A preset gives one to each role. */
export type Tier = "cheap" | "mid" | "top";

/** What a CLI is asked to do. */
export interface Call {
  /** Empty for the CLI's own choice. */
  model: string;
  effort?: string;
  readOnly: boolean;
  allowanceUsd: number;
  /** The conversation to go on with, and what it has cost so far. */
  session?: { id: string; spent: Usage };
  /** A folder outside the work tree. */
  scratch: string;
  env: Env;
}

/** An error as the CLI reported it. Without a `kind`, the worker classifies it by its status and its text. */
export interface AgentFailure {
  text: string;
  kind?: FailureKind;
  status?: number;
  resetAt?: number;
}

/** What has been read from a CLI's output so far. */
export interface Transcript {
  message: string;
  session?: string;
  usage: Usage;
  failure?: AgentFailure;
  /** The CLI has said that it is done. */
  finished?: boolean;
}

export interface ReadContext {
  call: Call;
  price: Price;
  /** Logs something that the model said or did. */
  log: (text: string) => void;
  now: () => number;
  /** The JSON of a file in the scratch folder, if it exists and parses. */
  readScratch: (name: string) => unknown;
}

/** A coding agent's command line. It takes the prompt on standard input and prints one JSON event on each line. */
export interface Agent<Event = never> {
  title: string;
  binary: string;
  /** The pinned release on npm. */
  release?: string;
  models: Record<Tier, string>;
  /** Its own words for the least and the most effort. Absent where it has no such setting. */
  efforts?: { low: string; full: string };
  /** Its secrets, the usual one first. No other agent sees them. */
  keys: string[];
  /** Where it serves many providers: the keys that this model needs. */
  keysFor?(model: string): string[];
  /** The keys that stand for a subscription. */
  subscriptions?: string[];
  /** Its other variables. */
  variables: RegExp;
  /** Where in the work tree it looks for skills. */
  skills: string;
  /** Its file tools refuse whatever git ignores, so the state files must not be. */
  refusesIgnoredFiles?: boolean;
  /** After a resume, it reports the usage of the whole conversation. */
  cumulative?: boolean;
  launch(call: Call): { args: string[]; env?: Env; files?: Record<string, string> };
  read(event: Event, transcript: Transcript, context: ReadContext): void;
  /** For what it reports outside its output. */
  close?(transcript: Transcript, context: ReadContext, code: number | undefined): void;
}

/** A flag and its value, or nothing when there is no value. */
export const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);

export const toolCall = (name: string | undefined, input: unknown): string =>
  `> ${name} ${JSON.stringify(input ?? {}).replace(/^(.{300}\S{0,4000}).+/s, "$1 …")}`;
