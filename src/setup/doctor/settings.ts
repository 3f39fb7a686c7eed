import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { error, warning, type Findings, type Checkout } from "./finding.ts";

const MISPLACED = [".github/ralph.yaml", "ralph.yml", "ralph.yaml", ".ralph.yml", ".github/.ralph.yml"];

export function* checkSettings({ root, settings, problems }: Checkout): Findings {
  for (const problem of problems) yield error("settings", problem, "Fix that line. Until then every task is blocked.");

  const stray = root.has(SETTINGS_FILE) ? undefined : root.first(...MISPLACED);
  if (stray)
    yield error("settings-misplaced", `Ralph does not read ${stray}.`, `Run \`git mv ${stray} ${SETTINGS_FILE}\`.`);

  for (const skill of settings.skills) {
    if ([".", ...root.names(skill)].some((name) => root.has(`${skill}/${name}/SKILL.md`))) continue;
    const text = `The skill ${skill} has no SKILL.md.`;
    yield error("skill-missing", text, "Correct the folder under `skills`, or remove it.");
  }
  for (const { name, tasks } of settings.loops) {
    if (!tasks || root.has(tasks)) continue;
    const text = `The loop ${name} works through ${tasks}, which does not exist.`;
    yield error("tasks-missing", text, "Correct its `tasks`.");
  }
  for (const { pathPrefix, command } of settings.gates) {
    const cut = pathPrefix.lastIndexOf("/") + 1;
    const start = pathPrefix.slice(cut);
    if (!pathPrefix || root.names(pathPrefix.slice(0, cut) || ".").some((name) => name.startsWith(start))) continue;
    const fix = "Give `pathPrefix` the start of a path, such as packages/api/. It is not a glob.";
    yield warning("gate-prefix", `No path starts with ${pathPrefix}, so the gate \`${command}\` may never run.`, fix);
  }
  for (const name of settings.ci.required.filter((name) => settings.ci.ignore.includes(name))) {
    const text = `The check ${name} is both required and ignored.`;
    yield warning("check-ignored", text, "Take it out of `ci.required` or `ci.ignore`.");
  }
  if (settings.autoMerge && !settings.pr.ready && settings.pr.draft) {
    const text = "`autoMerge` is on, but `pr.ready: false` leaves a draft, which cannot merge.";
    yield warning("draft-automerge", text, "Remove one of the two.");
  }
}
