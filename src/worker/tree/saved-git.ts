import { cpSync, existsSync, linkSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { type Config, configVariables, parseConfig } from "../../git/config.ts";
import type { Env } from "../../git/git.ts";
import type { Git } from "../../git/work-tree.ts";
import { scratchOf, statOf } from "./files.ts";

// The agent may do anything to `.git` and to git's settings. So its work is read through a copy that is made before it
// starts, with the filters' keys, `info/attributes` and `info/exclude` in it.

/** These are large or many, and say nothing about how a file is stored. */
const NOT_COPIED = ["modules", "lfs", "hooks", "logs"];

const copyOf = (dir: string): string => join(scratchOf(dir), "git");

/** Copies the git folder, and returns all settings as they stand. */
export async function saveGit(git: Git, env: Env): Promise<Config> {
  const [from, scratch] = [join(git.dir, ".git"), scratchOf(git.dir)];
  const filter = (source: string, target: string) => {
    const name = relative(from, source);
    return !NOT_COPIED.includes(name) && !(/^objects\/(?!info).+\//.test(name) && linked(source, target));
  };
  // By the index's own time, git knows which files are too fresh to be judged by theirs.
  cpSync(from, copyOf(git.dir), { recursive: true, preserveTimestamps: true, filter });

  const listed = parseConfig(await git.text(["config", "--list", "-z"]));
  const config = listed.filter(([key]) => !/^include(?:if)?\./.test(key));
  for (const [key, name] of Object.entries({ "core.excludesfile": "ignore", "core.attributesfile": "attributes" })) {
    const usual = join(env.XDG_CONFIG_HOME || "~/.config", "git", name);
    const file = resolve(git.dir, (new Map(config).get(key) ?? usual).replace(/^~(?=\/)/, env.HOME ?? ""));
    writeFileSync(join(scratch, name), existsSync(file) && file !== git.dir ? readFileSync(file) : "");
    config.push([key, join(scratch, name)]);
  }
  // When a filter that is not required fails, git stores the file unfiltered.
  const required = filtersIn(config).map((name): Config[number] => [`filter.${name}.required`, "true"]);
  return [...config, ...required];
}

/** An object never changes, so a hard link is as good as a copy. False for a folder, or across file systems. */
function linked(source: string, target: string): boolean {
  try {
    linkSync(source, target);
    return true;
  } catch {
    return false;
  }
}

/** Whether any attributes were set outside the work tree. */
export const savedAttributes = (dir: string): boolean =>
  ["attributes", "git/info/attributes"].some((name) => statOf(join(scratchOf(dir), name))?.size);

/** The filters that git can run on a file that it stores. */
export const filtersIn = (config: Config): string[] =>
  [...new Map(config)].flatMap(([key, value]) => (value && /^filter\.(.+)\.(?:clean|process)$/.exec(key)?.[1]) || []);

/** Git on the work tree as it is now, with the saved folder, index and settings. */
export const savedGit = (git: Git, config: Config): Git =>
  git.with({
    ...configVariables(config),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_DIR: copyOf(git.dir),
  });
