import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import type { Task } from "../../core/task/task.ts";
import type { Checkout } from "../../local/git/checkout.ts";
import { readText } from "../../local/state/files.ts";
import { folderOf, type Place, PLACES } from "../../local/state/folder.ts";
import { type Choices, isBacklog } from "../../local/state/input.ts";
import { lockHolder, type LockName, tryLock } from "../../local/state/lock.ts";
import { peekAt } from "../../local/state/record.ts";
import { isDone } from "../../local/task.ts";
import type { Defer } from "./interruption.ts";
import { unlessDamaged } from "./task.ts";

/** The two kinds of run that can share a checkout. */
const RESEARCHER = { name: "researcher", partner: "standing-backlog", place: "research" } as const;
const BACKLOG = { name: "standing-backlog", partner: "researcher", place: "backlog" } as const;
type Kind = typeof RESEARCHER | typeof BACKLOG;

const kindOf = (choices: Choices) =>
  choices.mode === "research" ? RESEARCHER : isBacklog(choices) ? BACKLOG : undefined;

const choicesAt = (root: string, place: Place): Choices => unlessDamaged(folderOf(root, place))?.choices ?? {};

/** Finds the folder that a command is about, and locks it. */
export function takePlace(checkout: Checkout, words: string | undefined, flags: Choices, defer: Defer): Place {
  const { root, gitDir } = checkout;
  const named = words !== undefined || flags.tasks !== undefined || flags.mode !== undefined;
  const known = named
    ? placeOfSameTask(root, words, flags)
    : placesInUse(root).find((place) => !lockHolder(gitDir, place));
  const kind = kindOf({ ...(known && choicesAt(root, known)), ...flags });
  if (!kind) {
    lockAlone(checkout, defer, known);
    return known ?? "main";
  }
  lock(checkout, kind.name, defer);
  const wanted = known ?? placeForNew(root, kind);
  const main = wanted === "main" ? tryLock(gitDir, "main") : lockHolder(gitDir, "main");
  if (typeof main === "function") {
    defer(main);
    return "main";
  }
  if (main !== undefined && main !== lockHolder(gitDir, kind.partner)) throw alreadyRunning(root, main);
  lock(checkout, kind.place, defer);
  return kind.place;
}

/** For a run that can have no other beside it. */
export function lockAlone(checkout: Checkout, defer: Defer, place: Place = "main"): void {
  lock(checkout, place, defer);
  const holder = PLACES.map((other) => lockHolder(checkout.gitDir, other)).find(Boolean);
  if (holder) throw alreadyRunning(checkout.root, holder);
}

function lock({ root, gitDir }: Checkout, name: LockName, defer: Defer): void {
  const release = tryLock(gitDir, name);
  if (typeof release === "number") throw alreadyRunning(root, release);
  defer(release);
}

const alreadyRunning = (root: string, holder: number) =>
  new PermanentError(
    `Ralph is already running in ${root} (process ${holder}). Wait for it, or stop it with Ctrl-C. ` +
      "Only a researcher (--mode research) and a standing backlog (--tasks FILE --iterations infinite) run side by side.",
  );

/** A task remembers its flags, so its text or its list is enough to name it. */
function placeOfSameTask(root: string, words: string | undefined, flags: Choices): Place | undefined {
  if (flags.mode ?? flags.iterations) return undefined;
  return placesInUse(root).find((place) =>
    words === undefined
      ? resolve(root, choicesAt(root, place).tasks ?? "") === resolve(flags.tasks ?? "")
      : readText(folderOf(root, place).task)?.trim() === words.trim(),
  );
}

/** A kind that has had its own folder keeps it, and neither takes the place of the other's unfinished task. */
function placeForNew(root: string, kind: Kind): Place {
  const inMain = kindOf(choicesAt(root, "main"));
  if (inMain === kind) return "main";
  const keepsMain = inMain !== undefined && !isFinishedResearch(peekAt(folderOf(root, "main")));
  return keepsMain || placesInUse(root).includes(kind.place) ? kind.place : "main";
}

const isFinishedResearch = (state: Task | undefined) => state?.mode === "research" && isDone(state);

/** The places that hold a task, the one that was at work last first. A researcher that has finished comes after all. */
export function placesInUse(root: string): Place[] {
  const lastActive = (place: Place) => {
    const state = peekAt(folderOf(root, place));
    return isFinishedResearch(state) ? 0 : (state?.updatedAt ?? Date.now());
  };
  const places = PLACES.filter((place) => existsSync(folderOf(root, place).task));
  return places.sort((a, b) => lastActive(b) - lastActive(a));
}
