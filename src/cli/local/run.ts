import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Activity } from "../../local/activity.ts";
import { folderOf } from "../../local/state/folder.ts";
import { Obstructed } from "../../local/git/advance.ts";
import { type Checkout, findCheckout } from "../../local/git/checkout.ts";
import { git } from "../../local/git/run.ts";
import { LocalHost, type Setting } from "../../local/host.ts";
import { type Job, saveJob } from "../../local/state/input.ts";
import { lock } from "../../local/state/lock.ts";
import { loop } from "../../local/loop.ts";
import type { Site } from "../../local/task.ts";
import { Refusal } from "../../core/model/refusal.ts";
import { Display } from "./display.ts";
import { conclude } from "./ending.ts";
import type { Flags } from "./flags.ts";
import { steer } from "./steer.ts";
import { nearby, wrap } from "./style.ts";
import { chooseTask } from "./task.ts";
import { interview } from "./wizard.ts";
import { nameFor, openWorkplace } from "./repository.ts";

type Defer = (cleanUp: () => unknown) => void;

const RIGHTS =
  "The agent runs with your own rights and asks no permission: it can read, change and send whatever you can. " +
  "To confine it, run Ralph in a container (see docs/local.md).";

export async function run(words: string | undefined, flags: Flags, { resuming }: { resuming: boolean }): Promise<void> {
  const cleanUps: (() => unknown)[] = [];
  try {
    await drive({ words, flags, resuming }, (cleanUp) => cleanUps.push(cleanUp));
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

async function drive({ words, flags, resuming }: { words?: string; flags: Flags; resuming: boolean }, defer: Defer) {
  const checkout = await findCheckout(process.cwd());
  defer(lock(checkout));
  const folder = folderOf(checkout.root);
  const lacksTask = words === undefined && !flags.tasks && !existsSync(folder.task);
  if (lacksTask && !resuming && process.stdin.isTTY && process.stderr.isTTY)
    ({ words, flags } = await interview(flags));
  const { job, shelf } = await chooseTask(checkout.root, folder, words, flags);
  const workplaces = await openWorkplaces(checkout, job, existsSync(folder.record), defer);
  saveJob(folder, job);

  const display = new Display(flags.json ? process.stderr : process.stdout);
  defer(() => display.close());
  warnOnce(checkout);
  if (shelf) display.say(`The files of the task before this one are in ${nearby(shelf)}.`);
  const activity = new Activity(interruption(defer));
  const host = new LocalHost({ workplaces, folder, job, activity, watch: display.watch });
  await host.recover();
  defer(async () => {
    await activity.halt();
    for (const { trees } of workplaces) await trees.clear();
  });
  steer(host, flags, resuming);
  display.follow(host.sites);
  display.say(await introduction(host.main));

  const obstacle = await loop(host).catch((error: unknown) => {
    if (error instanceof Obstructed) return error.message;
    throw error;
  });
  display.close();
  conclude(host, { obstacle: obstacle ?? undefined, json: flags.json });
}

async function openWorkplaces(
  checkout: Checkout,
  job: Job,
  begun: boolean,
  defer: Defer,
): Promise<Setting["workplaces"]> {
  const { choices } = job;
  const others = await Promise.all((choices.also ?? []).map(findCheckout));
  const repos = others.map(nameFor);
  const names = [nameFor(checkout), ...repos].map((name) => name.toLowerCase());
  if (new Set(names).size < names.length) {
    throw new Refusal("Each repository in --also must be another one, in a folder with a name of its own.");
  }
  const branch = begun ? job.branches?.base : undefined;
  const workplaces: Setting["workplaces"] = [await openWorkplace(checkout, { choices, repos, branch, defer })];
  for (const other of others) {
    defer(lock(other));
    // A command that checks one repository says nothing of another.
    workplaces.push(await openWorkplace(other, { choices: { ...choices, verify: undefined }, repos: [], defer }));
  }
  return workplaces;
}

async function introduction({ root, branches, github, settings, state }: Site): Promise<string> {
  const dirty = !state && (await git(root, ["--no-optional-locks", "status", "--porcelain"]));
  const gates = settings.gates.map(({ command }) => command).join("; ");
  const lines = [
    github ? `Working on ${branches.proposed}, judged by CI.` : `Committing to ${branches.base}, judged by: ${gates}`,
    dirty && "Your uncommitted changes stay as they are. The agent does not see them.",
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function warnOnce({ gitDir }: Checkout): void {
  const warned = join(gitDir, "ralph-warned");
  if (existsSync(warned)) return;
  process.stderr.write(`${wrap(process.stderr, RIGHTS)}\n\n`);
  writeFileSync(warned, "");
}

/** Further signals change nothing: stopping takes a few seconds at most, and saves the work. */
function interruption(defer: Defer): AbortSignal {
  const interrupt = new AbortController();
  const stop = () => interrupt.abort();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, stop);
    defer(() => process.off(signal, stop));
  }
  return interrupt.signal;
}
