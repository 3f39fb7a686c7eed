import type { FileDiff } from "../../formats/change.ts";
import { CHECK_SETTINGS, IGNORE_LISTS, SCRIPTS, SHARED_SETTINGS } from "./check-patterns.ts";
import { commandFlags } from "./command-flags.ts";
import { discoveryLevel, TEST_SETUP } from "./languages.ts";
import { MAX_INSPECTED_CHARACTERS } from "../limits.ts";
import { settingsFlags } from "./settings-flags.ts";
import { testFlags } from "./test-flags.ts";
import type { Flag } from "./wording.ts";

export function flagsOf(diff: FileDiff[]): Flag[] {
  const relevant = diff.filter(({ path, oldPath = path }) => affectsChecks(path) || affectsChecks(oldPath));
  let size = 0;
  const read = relevant.filter(({ patch = "" }) => (size += patch.length) <= MAX_INSPECTED_CHARACTERS);
  const text = "The pull request is too large to inspect this file";
  const unread = relevant.slice(read.length).map(({ path }) => ({ path, text }));
  const flags = [...testFlags(read), ...commandFlags(read), ...settingsFlags(read), ...unread];
  return [...new Map(flags.map(({ path, text }) => [`${path}\n${text}`, { path, text: `${text}.` }])).values()];
}

const affectsChecks = (path: string): boolean =>
  discoveryLevel(path) > 0 ||
  [TEST_SETUP, CHECK_SETTINGS, SHARED_SETTINGS, IGNORE_LISTS, SCRIPTS].some((kind) => kind.test(path));
