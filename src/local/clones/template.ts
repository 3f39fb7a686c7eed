import { appendFileSync, cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { NO_SIDE_EFFECTS, parseConfig, PLAIN_INDEX } from "../../git/config.ts";
import { askGit, git } from "../../git/git.ts";
import type { Checkout } from "../git/checkout.ts";
import { isInside, namesIn, readText, removeFolder } from "../state/files.ts";

/** Settings that lead to another repository, hold a credential, or describe the layout of the user's own. */
const PRIVATE_SETTING =
  /^(remotes?|branch|submodule|url|push|credential|http|alias|include|includeif|extensions|index|maintenance)\.|^core\.(worktree|bare|repositoryformatversion|hookspath|sharedrepository)$|^lfs\..*url$/;

const OWN_SETTINGS = [
  ...PLAIN_INDEX,
  "index.version=2",
  "gc.auto=0",
  "maintenance.auto=false",
  "commit.gpgsign=false",
  "lfs.skipDownloadErrors=true",
];

/** What git, its large-file tools and Ralph keep in a git folder. Anything else may be a filter's key or script. */
const KNOWN_ENTRY =
  /^([A-Z_]+|(index|sharedindex|config|gc|fsmonitor|ralph|rebase)\b.*|objects|refs|packed-refs|reftable|logs|hooks|info|modules|worktrees|sequencer|rr-cache|branches|remotes|description|commondir|gitdir|locked|lfs|annex|.*\.lock)$/;
/** A larger entry is some tool's cache. */
const MAX_KEY_BYTES = 1024 * 1024;

/** A clone needs no reflog. */
export const QUIET = { config: [...NO_SIDE_EFFECTS, "core.logAllRefUpdates=false"] };

const COPIED_REFS = ["refs/heads", "refs/tags", "refs/remotes"];

/** A git folder that each use of a clone starts from. It borrows the source's objects and cannot write to it. */
export interface Template {
  source: Checkout;
  gitDir: string;
  /** The source's git settings. */
  settings: Map<string, string>;
}

/** Where Git LFS keeps what is added in a template's clones. It finds the source's files through the alternates. */
export const lfsStorageOf = (gitDir: string): string => join(dirname(gitDir), "lfs");

export async function makeTemplate(source: Checkout, folder: string): Promise<Template> {
  const gitDir = join(folder, ".git");
  mkdirSync(join(gitDir, "objects", "info"), { recursive: true });
  const [settings, refs] = await Promise.all([
    settingsIn(source.root),
    git(source.root, ["for-each-ref", "--format=create %(refname) %(objectname)", ...COPIED_REFS]),
    git(folder, ["init", "--quiet", "--template=", `--object-format=${source.hash}`]),
  ]);
  writeFileSync(join(gitDir, "objects", "info", "alternates"), `${join(source.commonDir, "objects")}\n`);
  // Every clone has this folder, and many a `setup` command copies a hook into it.
  mkdirSync(join(gitDir, "hooks"));
  copyKeys(source, gitDir);

  const lines = [...OWN_SETTINGS, `lfs.storage=${JSON.stringify(lfsStorageOf(gitDir))}`];
  const inherited = await settingsIn(folder);
  for (const [name, value] of settings) {
    const isCarried = !PRIVATE_SETTING.test(name) && !lines.some((line) => line.toLowerCase().startsWith(`${name}=`));
    if (isCarried && inherited.get(name) !== value) await git(folder, ["config", name, value]);
  }
  appendFileSync(join(gitDir, "config"), lines.map((line) => `${line.replace(/(\w+)\./, "[$1] ")}\n`).join(""));

  await git(folder, ["update-ref", "--stdin"], { ...QUIET, input: refs && `${refs}\n` });
  await git(folder, ["pack-refs", "--all"], { config: NO_SIDE_EFFECTS });
  // Git makes these when it needs them, and until then each would be copied and removed in every iteration.
  for (const name of ["objects/pack", ...COPIED_REFS])
    if (!namesIn(join(gitDir, name)).length) removeFolder(join(gitDir, name));
  return { source, gitDir, settings };
}

/** Lets a submodule's clone fetch from where the user's copy does, unless that is a folder of the user's project. */
export async function addFetchOnlyOrigin({ source, gitDir, settings }: Template, project: string): Promise<void> {
  const url = settings.get("remote.origin.url")?.replace(/^(https?:\/\/)[^/@]+@/, "$1");
  const path = url?.replace(/^file:\/\//, "") ?? "";
  const isLocal = isAbsolute(path) || path.startsWith(".");
  if (!url || (isLocal && isInside(project, resolve(source.root, path)))) return;
  await git(dirname(gitDir), ["remote", "add", "origin", isLocal ? resolve(source.root, path) : url]);
  await git(dirname(gitDir), ["remote", "set-url", "--push", "origin", "/dev/null"]);
  // `git submodule update --remote` goes by this ref, so it must follow a fetch.
  const head = await askGit(source.root, ["symbolic-ref", "refs/remotes/origin/HEAD"]);
  if (head) await git(dirname(gitDir), ["symbolic-ref", "refs/remotes/origin/HEAD", head], { config: NO_SIDE_EFFECTS });
}

const settingsIn = async (folder: string) => new Map(parseConfig(await git(folder, ["config", "--list", "-z"])));

function copyKeys({ commonDir, gitDir }: Checkout, to: string): void {
  for (const from of new Set([commonDir, gitDir])) {
    const keys = namesIn(from).filter((name) => !KNOWN_ENTRY.test(name) && sizeOf(join(from, name)) <= MAX_KEY_BYTES);
    for (const name of keys) cpSync(join(from, name), join(to, name), { recursive: true, dereference: true });
  }
  mkdirSync(join(to, "info"));
  for (const name of ["info/attributes", "info/exclude"])
    writeFileSync(join(to, name), readText(join(commonDir, name)) ?? "");
}

/** Infinite for what cannot be copied, such as a socket or a broken link. */
function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? stats.size : Infinity;
  return readdirSync(path).reduce((sum, name) => (sum > MAX_KEY_BYTES ? sum : sum + sizeOf(join(path, name))), 0);
}
