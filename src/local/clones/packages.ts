import { copyFileSync, existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { entriesOf, type Env, git } from "../../git/git.ts";
import { isInside, namesIn, readText } from "../state/files.ts";
import { copyFolder, type Move, movePath, movePathsIn, runTool } from "./relocate.ts";

/** Folders that package managers fill. Build output is left out: a stale copy could pass a gate that should fail. */
const INSTALLED = /^(node_modules|\.?venv|\.?env|vendor|\.?bundle|bower_components|Pods|deps|.+\.egg-info)$/;
const DOT_ENV = /^\.env(\.|$)/;
/** Variables that may lead into the user's checkout or virtual environment, as lists of folders. */
const SEARCH_PATHS =
  /^(VIRTUAL_ENV|(PYTHON|LD_LIBRARY_|NODE_|GEM_|BUNDLE_)?PATH|GEM_HOME|BUNDLE_GEMFILE|CARGO_TARGET_DIR)$/;

export const ASK_FOR_SETUP = `Name the command that installs the project's packages as \`setup\` in ${SETTINGS_FILE}.`;

/** What the project needs to run and git does not hold, by absolute path. Each clone gets its own copy. */
export interface Packages {
  root: string;
  folders: string[];
  envFiles: string[];
}

/** With a `setup` command only the active virtual environment is copied, since `setup` would install into it. */
export async function findPackages(root: string, { hasSetup }: { hasSetup: boolean }): Promise<Packages> {
  const listing = await git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const ignored = entriesOf(listing).map((path) => join(root, path).replace(/\/$/, ""));
  const statsOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  const installed = ignored.filter(
    (path) => statsOf(path)?.isDirectory() && (INSTALLED.test(basename(path)) || isVenv(path)),
  );
  const { VIRTUAL_ENV = "" } = process.env;
  const active = isVenv(VIRTUAL_ENV) ? [join(realpathSync(dirname(VIRTUAL_ENV)), basename(VIRTUAL_ENV))] : [];
  const all = [...new Set([...(hasSetup ? [] : installed), ...active])];
  const folders = all.filter((path) => !all.some((other) => other !== path && isInside(other, path)));

  const conda = folders.find((folder) => existsSync(join(folder, "conda-meta")));
  if (conda)
    throw new PermanentError(`${conda} is a conda environment, which does not work as a copy. ${ASK_FOR_SETUP}`);
  if (!hasSetup && !folders.some(isVenv)) await refuseSharedEditableInstall(root);
  return { root, folders, envFiles: ignored.filter((path) => DOT_ENV.test(basename(path)) && statsOf(path)?.isFile()) };
}

export const isVenv = (folder: string): boolean => folder !== "" && existsSync(join(folder, "pyvenv.cfg"));

/** Python itself would import the user's checkout, whichever folder the gates run in. */
async function refuseSharedEditableInstall(root: string): Promise<void> {
  if (!["pyproject.toml", "setup.py"].some((name) => existsSync(join(root, name)))) return;
  const script = "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')";
  const folders = (await runTool("python3", ["-I", "-c", script]).catch(() => "")).split("\n");
  const files = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  const link = files
    .filter((file) => /(\.pth|\.egg-link|_editable_[^/]*\.py)$/.test(file))
    .find((file) => {
      const text = readText(file) ?? "";
      return movePathsIn(text, [{ from: root, to: "" }]) !== text;
    });
  if (!link) return;
  throw new PermanentError(
    `${link} makes Python import your checkout, so the gates would test that and not the agent's work. ` +
      `${ASK_FOR_SETUP} It should install them in a virtual environment.`,
  );
}

/** Where each of the user's folders is for a clone. A folder outside the project goes beside the clone. */
function movesFor({ root, folders }: Packages, dir: string): Move[] {
  const moves = folders.flatMap((from) => {
    const to = isInside(root, from) ? dir + from.slice(root.length) : `${dir}.venv`;
    const alias = process.env.VIRTUAL_ENV && isVenv(from) ? [process.env.VIRTUAL_ENV.replace(/\/$/, "")] : [];
    const real = realpathSync(from);
    const names = [from, real, ...alias.filter((path) => existsSync(path) && realpathSync(path) === real)];
    return names.map((name) => ({ from: name, to }));
  });
  return [...moves, { from: root, to: dir }];
}

/** Copies whatever the clone lacks, so a later use of it pays nothing. */
export async function copyPackages(packages: Packages, dir: string): Promise<void> {
  const moves = movesFor(packages, dir);
  for (const from of [...packages.envFiles, ...packages.folders]) {
    const to = movePath(from, moves);
    if (existsSync(to) || !existsSync(dirname(to))) continue;
    if (packages.envFiles.includes(from)) copyFileSync(from, to);
    else await copyFolder(realpathSync(from), to, moves);
  }
}

/** This process's environment, leading to a clone wherever it led to the user's checkout or packages. */
export function environmentFor(packages: Packages, dir: string): Env {
  const moves = movesFor(packages, dir);
  const moved = Object.entries(process.env).flatMap(([name, value]) => {
    if (!SEARCH_PATHS.test(name) || !value) return [];
    const paths = value.split(":").flatMap((path) => {
      // A program that only the user's checkout has, such as the agent's own CLI, must still be found.
      const fallback = name === "PATH" && !isVenv(dirname(path)) ? [path] : [];
      return [movePath(path, moves), ...fallback];
    });
    return [[name, [...new Set(paths)].join(":")] as const];
  });
  return { ...process.env, ...Object.fromEntries(moved) };
}
