import { resolve } from "node:path";
import { writes } from "../core/agents/roles.ts";
import type { Order } from "../core/formats/order.ts";
import type { Env } from "../git/git.ts";
import { Git } from "../git/work-tree.ts";
import { allowedEnvironment, GIT_IDENTITY, pick, secretValues } from "./environment.ts";
import { logStream, type Stream } from "./log.ts";
import type { WorkOptions } from "./options.ts";
import { Secrets } from "./secrets.ts";

/** Where commands run, and where their output goes. */
export interface Workspace {
  dir: string;
  /** Allow-listed. */
  env: Env;
  host: WorkOptions;
  secrets: Secrets;
  stream: () => Stream;
  say: (line: string) => void;
}

/** One iteration in its workspace. */
export interface Job extends Workspace {
  order: Order;
  git: Git;
  /** Reviewers and planners only read. */
  readOnly: boolean;
  /** Aborts when the iteration is over. */
  over: AbortController;
}

/** `allowed` names the variables that the settings let through. */
export function workspaceOf(host: WorkOptions, allowed: string[]): Workspace {
  const secrets = new Secrets(secretValues(host, allowed));
  const log = host.log ?? (() => undefined);
  return {
    dir: resolve(host.dir),
    env: allowedEnvironment(host, allowed),
    host,
    secrets,
    stream: () => logStream(secrets, log),
    say: (line) => log(`${secrets.redact(line)}\n`),
  };
}

export function gitIn({ dir, env: allowed, host }: Workspace): Git {
  // Git runs filters, which may be scripts that the agent has edited. On a runner they see no more than it does.
  const hidden = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const env = host.inherit ? host.env : { ...allowed, ...pick(host.env, (name) => name.startsWith("GIT_")) };
  return new Git(dir, { ...hidden, ...env, ...GIT_IDENTITY });
}

export function jobOf(order: Order, host: WorkOptions): Job {
  const readOnly = !writes(order.role);
  const workspace = workspaceOf(host, order.env);
  return { ...workspace, order, git: gitIn(workspace), readOnly, over: new AbortController() };
}
