import type { FileDiff } from "../../formats/change.ts";
import { CHECK_SETTINGS, IGNORE_LISTS, SCRIPTS, SHARED_SETTINGS } from "./check-patterns.ts";
import { commandFindings } from "./command-flags.ts";
import { discoveryLevel, TEST_SETUP } from "./languages.ts";
import { MAX_INSPECTED_CHARACTERS } from "../limits.ts";
import { settingsFindings } from "./settings-flags.ts";
import { testFindings } from "./test-flags.ts";

/** Something in a pull request that may have made its checks easier to pass. A person decides whether it did. */
export interface Flag {
  path: string;
  text: string;
}

export function flagsOf(diff: FileDiff[]): Flag[] {
  const read = withinLimit(diff.filter(({ path, oldPath = path }) => affectsChecks(path) || affectsChecks(oldPath)));
  const unread = read.surplus.map(({ path }) => ({ path, text: "The pull request is too large to inspect this file" }));
  const findings = [
    ...testFindings(read.files),
    ...commandFindings(read.files),
    ...settingsFindings(read.files),
    ...unread,
  ];
  return [...new Map(findings.map(({ path, text }) => [`${path}\n${text}`, { path, text: `${text}.` }])).values()];
}

function affectsChecks(path: string): boolean {
  return (
    discoveryLevel(path) > 0 ||
    [TEST_SETUP, CHECK_SETTINGS, SHARED_SETTINGS, IGNORE_LISTS, SCRIPTS].some((kind) => kind.test(path))
  );
}

function withinLimit(diff: FileDiff[]): { files: FileDiff[]; surplus: FileDiff[] } {
  let size = 0;
  const end = diff.findIndex(({ patch = "" }) => (size += patch.length) > MAX_INSPECTED_CHARACTERS);
  return end < 0 ? { files: diff, surplus: [] } : { files: diff.slice(0, end), surplus: diff.slice(end) };
}
