import { existsSync, readFileSync, readlinkSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { entriesOf } from "../../git/git.ts";
import { isInside } from "../state/files.ts";

/** A folder of the user's, and the folder that takes its place for a clone. In a list, the first that fits applies. */
export interface Move {
  from: string;
  to: string;
}

/** Copy-on-write where the file system has it. Node's own copy takes several times as long. */
const COPY = process.platform === "darwin" ? ["-cRp"] : ["-a", "--reflink=auto"];

/** The files in which package managers write absolute paths: launchers, editable installs and their own settings. */
const FILES_WITH_PATHS = [
  ...["bin/*", ".bin/*", ".bundle/config", "composer/*.php", "pyvenv.cfg", "*.pth", "*.egg-link", "*editable*.py"],
  ...["direct_url.json", ".modules.yaml", ".pnpm-workspace-state*"],
];

export async function runTool(command: string, args: string[]): Promise<string> {
  const { execa } = await import("execa");
  return (await execa(command, args, { detached: true, stdin: "ignore" })).stdout;
}

export function movePath(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => isInside(from, path));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** Moves only whole paths, so that `/app` leaves `./app` and `/apple` alone. */
export function movePathsIn(text: string, moves: Move[]): string {
  const folders = moves.map(({ from }) => from.replace(/[^\w/]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(?<![\\w.-])(?:${folders})(?![\\w.-])`, "g"), (path) => movePath(path, moves));
}

/** Copies installed packages, and points the copy's links and launchers at the clone. */
export async function copyFolder(from: string, to: string, moves: Move[]): Promise<void> {
  await runTool("cp", [...COPY, from, to]);
  const find = async (...tests: string[]) => entriesOf(await runTool("find", [to, ...tests, "-print0"]));

  for (const link of await find("-type", "l")) {
    const text = readlinkSync(link);
    const target = resolve(dirname(from + link.slice(to.length)), text);
    // A link that leaves the project may come back into it, as those of `npm link` do.
    const names = [target, existsSync(target) ? realpathSync(target) : target];
    const wanted = movePath(names.find((name) => movePath(name, moves) !== name) ?? target, moves);
    if (resolve(dirname(link), text) === wanted) continue;
    rmSync(link);
    symlinkSync(wanted, link);
  }

  const named = FILES_WITH_PATHS.flatMap((pattern) => ["-o", "-path", `*/${pattern}`]).slice(1);
  for (const file of await find("-type", "f", "-size", "-2048", "(", ...named, ")")) {
    const text = readFileSync(file, "utf8");
    const moved = movePathsIn(text, moves);
    if (moved !== text && !text.includes("\0")) writeFileSync(file, moved);
  }
}
