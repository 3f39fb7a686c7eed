import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkingCommands } from "../core/ci-workflows/checking-commands.ts";
import { ciJobs } from "../core/ci-workflows/jobs.ts";
import { parseWorkflow, WORKFLOWS_FOLDER } from "../core/ci-workflows/workflow.ts";
import { clip, codeBlock } from "../core/text/sanitize.ts";
import { readText, statOf } from "./tree/files.ts";

const MAX_WORKFLOWS = 100;
const MAX_WORKFLOW_BYTES = 200_000;
const MAX_COMMANDS = 20;
const MAX_COMMAND = 400;

/** The prompt's section on what the work tree's own workflows run on a pull request. */
export function aboutCi(dir: string): string {
  const folder = join(dir, WORKFLOWS_FOLDER);
  const names = statOf(folder)?.isDirectory() ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  const read = (path: string) => readText(join(dir, path), MAX_WORKFLOW_BYTES);
  const files = names.slice(0, MAX_WORKFLOWS).map((name) => `${WORKFLOWS_FOLDER}/${name}`);
  const workflows = files.map((file) => parseWorkflow(file, read(file) ?? ""));
  const commands = checkingCommands(ciJobs(workflows, read)).slice(0, MAX_COMMANDS);
  if (commands.length === 0) return "";
  const lead = `CI runs these, among others in ${WORKFLOWS_FOLDER}/. Run those that bear on your change and work on this machine.`;
  const list = commands.map((command) => clip(command, MAX_COMMAND)).join("\n");
  return `=== What CI runs ===\n\n${lead}\n\n${codeBlock(list, 2 * MAX_COMMANDS * MAX_COMMAND, "sh")}`;
}
