import { codeBlock } from "../core/text/sanitize.ts";
import type { GateOutcome } from "./gates.ts";
import { describeSkill, MAX_SKILL_BYTES } from "./skills.ts";
import { HOW_TO_KEEP_A_SIDE } from "./tree/merge.ts";

// What only the worker can know, as sections to follow the order's prompt.

const MAX_OUTPUT_CHARACTERS = 9_000;

export function aboutMerge(conflicts: string[]): string {
  const state = conflicts.length
    ? `These files conflict. Resolve each, keeping the intent of both sides, and leave no markers. ${HOW_TO_KEEP_A_SIDE}\n\n${conflicts.map((path) => `- ${path}`).join("\n")}`
    : "Nothing conflicts.";
  return `=== The merge ===\n\nThe base is being merged into this work tree. Do not abort, reset or stash it. ${state}`;
}

export function aboutFailures(heading: string, failed: GateOutcome[]): string {
  const each = failed.map(({ command, output }) => `\`${command}\`\n\n${codeBlock(output, MAX_OUTPUT_CHARACTERS)}`);
  return failed.length ? [`=== ${heading} ===`, ...each].join("\n\n") : "";
}

export function aboutSkills(dir: string, skills: string[]): string {
  const lead = `=== Skills ===\n\nFollow these where they apply. Read the file of any that is cut short at ${MAX_SKILL_BYTES} bytes.`;
  return skills.length ? [lead, ...skills.map((skill) => describeSkill(dir, skill))].join("\n\n") : "";
}
