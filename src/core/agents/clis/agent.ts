import { type FailureKind, MAX_RESULT_TEXT, type Usage } from "../../formats/result.ts";
import type { Cloud } from "../clouds.ts";
import type { Provider } from "../metering/providers.ts";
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
  /** Arguments that send its requests to the meter. */
  redirect?: string[];
}

/** An error as the CLI reported it. Without a `kind`, the worker classifies it by its status and its text. */
export interface AgentFailure {
  text: string;
  kind?: FailureKind;
  /** In place of the usual one for its kind. */
  sentence?: string;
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
  /** Why its commands could not start, until one has. */
  blind?: string | false;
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
  /** For one that is not on npm: the workflow's script that installs it. */
  installScript?: string;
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
  /** The clouds that it can use in place of a key. */
  clouds?: Cloud[];
  /** Where its requests go. Undefined where they cannot be redirected. `read` takes a path of its own settings, with `~`. */
  provider?(call: Call, read: (path: string) => string): Provider | undefined;
  /** The files of instructions that it reads by itself as a builder, and as a reviewer or a planner. */
  loads: { writing: string[]; reading: string[] };
  /** What its read-only mode needs to have run on one of GitHub's own Ubuntu runners. */
  prepareRunner?: string;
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

/** A message that comes in pieces. Of a very long one, the end is kept. */
export function withDelta(message: string, delta = ""): string {
  const whole = message + delta;
  return whole.length > 4 * MAX_RESULT_TEXT ? whole.slice(-2 * MAX_RESULT_TEXT) : whole;
}
