import { readdirSync } from "node:fs";
import { join } from "node:path";
import { clip, codeBlock } from "../core/text/sanitize.ts";
import { readText, statOf } from "./tree/files.ts";

const FOLDER = ".github/workflows";
const MAX_WORKFLOWS = 100;
const MAX_WORKFLOW_BYTES = 200_000;
const MAX_COMMANDS = 20;
const MAX_COMMAND = 400;

/** The prompt's section on what the work tree's own workflows run on a pull request. */
export async function aboutCi(dir: string): Promise<string> {
  const folder = join(dir, FOLDER);
  const names = statOf(folder)?.isDirectory() ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  if (names.length === 0) return "";
  // It brings a YAML parser and GitHub's expressions with it.
  const { checkingCommands } = await import("../core/ci-workflows/checking-commands.ts");
  const read = (path: string) => readText(join(dir, path), MAX_WORKFLOW_BYTES);
  const files = names.slice(0, MAX_WORKFLOWS).map((name) => `${FOLDER}/${name}`);
  const commands = checkingCommands(files, read).slice(0, MAX_COMMANDS);
  if (commands.length === 0) return "";
  const lead = `CI runs these, among others in ${FOLDER}/. Run those that bear on your change and work on this machine.`;
  const list = commands.map((command) => clip(command, MAX_COMMAND)).join("\n");
  return `=== What CI runs ===\n\n${lead}\n\n${codeBlock(list, 2 * MAX_COMMANDS * MAX_COMMAND, "sh")}`;
}
