import { execFileSync } from "node:child_process";
import { join } from "node:path";

const CLI = process.env.RALPH_TEST_CLI ?? join(import.meta.dirname, "../../dist/cli.js");

export const git = (dir: string, ...args: string[]) =>
  execFileSync("git", ["-C", dir, ...args], { encoding: "utf8", maxBuffer: 1 << 28 });

/** What `ralph prove` says of the commit that is checked out. */
export function proveHead(dir: string, command: string) {
  const args = [CLI, "prove", "--base", "HEAD~", "--command", command, "--json"];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: dir, encoding: "utf8" }));
}
