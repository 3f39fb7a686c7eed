import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { askGit, git } from "../../git/git.ts";
import { Activity } from "../../local/activity.ts";
import { standingBacklog } from "../../local/backlog.ts";
import { DISK_IS_FULL, isOutOfSpace } from "../../local/disk.ts";
import { NeedsUser } from "../../local/errors.ts";
import { type Checkout, findCheckout } from "../../local/git/checkout.ts";
import { type HostOptions, LocalHost } from "../../local/host.ts";
import { loop } from "../../local/loop.ts";
import { folderOf, type Place } from "../../local/state/folder.ts";
import { isBacklog, saveInput, type TaskInput } from "../../local/state/input.ts";
import type { LocalTask } from "../../local/task.ts";
import { deliveryOf, describeDelivery } from "./delivery.ts";
import { Display } from "./display.ts";
import { conclude } from "./ending.ts";
import type { Flags } from "./flags.ts";
import { type Defer, interruption, withCleanUp } from "./interruption.ts";
import { lockAlone, placesInUse, takePlace } from "./place.ts";
import { nameFor, openRepository } from "./repository.ts";
import { steer } from "./steer.ts";
import { nearby, wrap } from "./style.ts";
import { chooseTask } from "./task.ts";
import { interview } from "./wizard.ts";

const RIGHTS =
  "The agent runs with your own rights and asks no permission: it can read, change and send whatever you can. " +
  "To confine it, run Ralph in a container (see docs/local.md).";

export async function run(words: string | undefined, flags: Flags, { resuming }: { resuming: boolean }): Promise<void> {
  await withCleanUp((defer) => runTask({ words, flags, resuming }, defer)).catch((error: unknown) => {
    throw isOutOfSpace(String(error)) ? new Error(DISK_IS_FULL) : error;
  });
}

async function runTask({ words, flags, resuming }: { words?: string; flags: Flags; resuming: boolean }, defer: Defer) {
  const checkout = await findCheckout(process.cwd());
  const lacksTask = words === undefined && !flags.tasks && !placesInUse(checkout.root).length;
  if (lacksTask && !resuming && process.stdin.isTTY && process.stderr.isTTY)
    ({ words, flags } = await interview(flags));
  const place = takePlace(checkout, words, flags, defer);
  const folder = folderOf(checkout.root, place);
  const { input, archived } = await chooseTask(checkout.root, folder, words, flags);
  const repositories = await openRepositories(checkout, { input, place, begun: existsSync(folder.record) }, defer);
  saveInput(folder, input);

  const display = new Display(flags.json ? process.stderr : process.stdout);
  defer(() => display.close());
  warnOnce(checkout);
  if (archived) display.say(`The files of the task before this one are in ${nearby(archived)}.`);
  const activity = new Activity(interruption(defer));
  const host = new LocalHost({ repositories, folder, input, activity, watch: display.watch });
  await host.recover();
  defer(async () => {
    await activity.halt();
    for (const { clones } of repositories) await clones.clear();
  });
  steer(host, flags, resuming);
  display.follow(host.tasks);
  display.say(await introduction(host.main));

  const obstacle = await (isBacklog(input.choices) ? standingBacklog : loop)(host).catch((error: Error) => {
    if (error instanceof NeedsUser) return error.message;
    if (isOutOfSpace(error.message)) return DISK_IS_FULL;
    const standing = describeDelivery(deliveryOf(host.main, host.tasks));
    if (standing) display.say(`\n${standing}\n`);
    throw error;
  });
  display.close();
  conclude(host, { obstacle: obstacle ?? undefined, json: flags.json });
}

async function openRepositories(
  checkout: Checkout,
  { input, place, begun }: { input: TaskInput; place: Place; begun: boolean },
  defer: Defer,
) {
  const { choices } = input;
  const others = await Promise.all((choices.also ?? []).map(findCheckout));
  const repos = others.map(nameFor);
  const names = [nameFor(checkout), ...repos].map((name) => name.toLowerCase());
  if (new Set(names).size < names.length) {
    throw new PermanentError("Each repository in --also must be another one, in a folder with a name of its own.");
  }
  const branch = begun ? input.branches?.base : undefined;
  const repositories: HostOptions["repositories"] = [await openRepository(checkout, { choices, repos, branch, place })];
  for (const other of others) {
    lockAlone(other, defer);
    // A command that checks one repository says nothing of another.
    repositories.push(
      await openRepository(other, {
        choices: { ...choices, verify: undefined, proof: undefined },
        repos: [],
      }),
    );
  }
  return repositories;
}

async function introduction({
  root,
  branches,
  github,
  settings,
  state,
  place,
  folder,
  input,
}: LocalTask): Promise<string> {
  const dirty = !state && (await git(root, ["--no-optional-locks", "status", "--porcelain"]));
  const submodules = existsSync(join(root, ".gitmodules")) && (await askGit(root, ["submodule", "status"]));
  const gates = settings.gates.map(({ command }) => command).join("; ");
  const lines = [
    github
      ? `Working on ${isBacklog(input.choices) ? "pull requests" : branches.proposed}, judged by CI.`
      : `Committing to ${branches.base}, judged by: ${gates}`,
    place !== "main" && `This run keeps its files in ${nearby(folder.path)}.`,
    dirty && "Your uncommitted changes stay as they are. The agent does not see them.",
    /^-/m.test(submodules || "") && "Submodules that you have not initialised are empty for the agent and the gates.",
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function warnOnce({ gitDir }: Checkout): void {
  const warned = join(gitDir, "ralph-warned");
  if (existsSync(warned)) return;
  process.stderr.write(`${wrap(process.stderr, RIGHTS)}\n\n`);
  writeFileSync(warned, "");
}
