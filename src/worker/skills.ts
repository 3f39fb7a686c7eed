import { cpSync, existsSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { parentsOf } from "../core/guards/paths.ts";
import { IterationError } from "./errors.ts";
import { readText, statOf } from "./tree/files.ts";

const SKILL_FILE = "SKILL.md";
/** Of one skill's text in a prompt. The agent is told where to read the rest. */
export const MAX_SKILL_BYTES = 20_000;

/** Each named folder is a skill, or holds several. Throws `IterationError` for one that is neither. */
export function findSkills(dir: string, folders: string[]): string[] {
  const isSkill = (folder: string) => existsSync(join(folder, SKILL_FILE));
  return folders.flatMap((named) => {
    const folder = resolve(dir, named);
    if (isSkill(folder)) return [folder];
    const inside = statOf(`${folder}/.`)?.isDirectory() ? readdirSync(folder).map((name) => join(folder, name)) : [];
    if (inside.some(isSkill)) return inside.filter(isSkill);
    const advice = "Add one, or take it out of `skills`.";
    throw new IterationError("setup", `The skills folder ${named} holds no ${SKILL_FILE}. ${advice}`);
  });
}

/**
 * Copies skills to where an agent looks for them. `copied` names the copies; `rest` are the skills that found no place,
 * because the agent has no such folder or their name is taken.
 */
export function copySkills(dir: string, skills: string[], home: string | undefined) {
  // A copy made through a link could end up outside the work tree.
  const isLink = (folder: string) => statOf(join(dir, folder))?.isSymbolicLink();
  if (!home || [...parentsOf(home), home].some(isLink)) return { copied: [], rest: skills };
  const [copied, rest]: [string[], string[]] = [[], []];
  for (const skill of skills) {
    const copy = join(dir, home, basename(skill));
    if (statOf(copy) || skill === dir) {
      if (copy !== skill) rest.push(skill);
      continue;
    }
    cpSync(realpathSync(skill), copy, { recursive: true });
    writeFileSync(join(copy, ".gitignore"), "*\n");
    copied.push(relative(dir, copy));
  }
  return { copied, rest };
}

export function describeSkill(dir: string, skill: string): string {
  const file = join(skill, SKILL_FILE);
  return `### ${relative(dir, file)}\n\n${readText(realpathSync(file), MAX_SKILL_BYTES)?.trim()}`;
}
