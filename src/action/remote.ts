import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Order } from "../core/formats/order.ts";
import { configVariables } from "../git/config.ts";
import { Git } from "../git/work-tree.ts";

/** Enough for an agent to see how the project's commits are made. */
const HISTORY_DEPTH = 50;
const STALL_SECONDS = 60;

export type Fetch = (git: Git, flags: string[], refs: string[]) => Promise<unknown>;

/** The token is in the environment of this one git process, and in no file, argument or lasting setting. */
export function fetcherOf(url: string, token: string): Fetch {
  const header = `http.${new URL(url).origin}/.extraHeader`;
  const settings = [
    // An empty value drops any header that the checkout left, since GitHub refuses a request with two.
    [header, ""],
    [header, `Authorization: basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`],
    ["credential.helper", ""],
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", String(STALL_SECONDS)],
  ];
  const quiet = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
  return (git, flags, refs) => git.with(configVariables(settings)).bytes(["fetch", ...quiet, ...flags, url, ...refs]);
}

export async function fetchCommits(fetch: Fetch, dir: string, order: Order): Promise<void> {
  const { commit, mergeWith, diffFrom, base } = order;
  // A merge needs the history back to where the branch began.
  const depth = mergeWith ? "--unshallow" : `--depth=${HISTORY_DEPTH}`;
  const commits = new Set([commit, mergeWith ?? commit, diffFrom ?? commit, base ?? commit]);
  await fetch(new Git(dir), existsSync(join(dir, ".git", "shallow")) ? [depth] : [], [...commits]);
}
