import type { FileDiff } from "../model/change.ts";
import { commandFindings } from "./command-flags.ts";
import { settingsFindings } from "./settings-flags.ts";
import { testFindings } from "./test-flags.ts";

/** Something in a pull request that may have made its checks easier to pass. A person decides whether it did. */
export interface Flag {
  path: string;
  text: string;
}

export function flagsOf(diff: FileDiff[]): Flag[] {
  const findings = [...testFindings(diff), ...commandFindings(diff), ...settingsFindings(diff)];
  return [...new Map(findings.map(({ path, text }) => [`${path}\n${text}`, { path, text: `${text}.` }])).values()];
}
