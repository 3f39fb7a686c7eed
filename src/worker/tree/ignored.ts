import { join } from "node:path";
import { touchedSince } from "./files.ts";
import type { Git } from "./git.ts";
import { crowdOf } from "./size.ts";

/** Installed packages, caches and what compilers make, which are ignored with good reason. */
const GENERATED = new RegExp(
  String.raw`(?:^|/)(?:node_modules|bower_components|site-packages|\.?venv|Pods|__pycache__|[^/]*\.egg-info|\.(?!env)[^/]+)/` +
    String.raw`|^(?!src/)(?:[^/]+/)*(?:target|dist|_build|obj|coverage|vendor)/` +
    String.raw`|(?:\.(?:log|pyc|o|a|so|class|tsbuildinfo|DS_Store|coverage)|cache)$`,
);

/** Files that the agent wrote and that git ignores, with those that look most like source first. */
export async function ignoredSince(git: Git, time: number): Promise<string[]> {
  const list = async (...args: string[]) =>
    (
      await git.list(["--literal-pathspecs", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", ...args])
    ).filter((path) => !GENERATED.test(path));
  // Asking for folders first saves a walk through the packages.
  const found = await list("--directory");
  const folders = found.filter((path) => path.endsWith("/")).slice(0, 1000);
  const files = new Set([...found, ...(folders.length ? await list("--", ...folders) : [])]);
  const written = [...files].filter((path) => !path.endsWith("/") && touchedSince(time, join(git.dir, path)));
  const crowd = crowdOf(written);
  return written.sort((a, b) => crowd(a) - crowd(b));
}
