import type { FileDiff } from "../../formats/change.ts";
import { CHECK_SETTINGS, IGNORE_LISTS, SCRIPTS, SHARED_SETTINGS } from "./checks/patterns.ts";
import { commandFlags } from "./checks/command-flags.ts";
import { discoveryLevel, TEST_SETUP } from "./languages.ts";
import { MAX_INSPECTED_CHARACTERS } from "../limits.ts";
import { settingsFlags } from "./checks/settings-flags.ts";
import { addedSuppressions, hasSuppression } from "./suppressions/suppressions.ts";
import { testFlags } from "./tests/test-flags.ts";
import { newTools } from "./checks/tools.ts";
import type { Flag } from "./wording.ts";

export function flagsOf(diff: FileDiff[]): Flag[] {
  const relevant = diff.filter(({ path, oldPath = path }) => affectsChecks(path) || affectsChecks(oldPath));
  const [read, unread] = upToLimit(relevant);
  const [searched, unsearched] = upToLimit(diff.filter(hasSuppression));
  const newcomers = newTools(read.filter(({ path }) => configuresChecks(path)));
  const text = "The pull request is too large to inspect this file";
  return sentences([
    ...testFlags(read),
    ...commandFlags(read, newcomers),
    ...settingsFlags(read, newcomers),
    ...addedSuppressions(searched, "old"),
    ...[...unread, ...unsearched].map(({ path }) => ({ path, text })),
  ]);
}

/** What the reviewer is asked to look at, though it holds nothing back. */
export function remarksOn(diff: FileDiff[]): Flag[] {
  const [searched] = upToLimit(diff.filter(hasSuppression));
  return sentences(addedSuppressions(searched, "new"));
}

function upToLimit(files: FileDiff[]): [read: FileDiff[], unread: FileDiff[]] {
  let size = 0;
  const read = files.filter(({ patch = "" }) => (size += patch.length) <= MAX_INSPECTED_CHARACTERS);
  return [read, files.slice(read.length)];
}

const sentences = (flags: Flag[]): Flag[] => [
  ...new Map(flags.map(({ path, text }) => [`${path}\n${text}`, { path, text: `${text}.` }])).values(),
];

const configuresChecks = (path: string): boolean =>
  [CHECK_SETTINGS, SHARED_SETTINGS, IGNORE_LISTS, SCRIPTS].some((kind) => kind.test(path));

const affectsChecks = (path: string): boolean =>
  discoveryLevel(path) > 0 || TEST_SETUP.test(path) || configuresChecks(path);
