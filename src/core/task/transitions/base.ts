import type { Choices } from "../../settings/choices.ts";
import { transition } from "./transition.ts";

export const choicesRead = transition("choicesRead", (task, choices: Choices | undefined) => (task.choices = choices));

/** Undefined is the default branch. */
export const baseChanged = transition("baseChanged", (task, name: string | undefined) => (task.base = name));

export const updateAsked = transition("updateAsked", (task, commit: string) => (task.update = { commit }));

export const updateStarted = transition("updateStarted", ({ update }, now: number) => update && (update.since = now));

export const updateEnded = transition("updateEnded", (task) => (task.update = undefined));
