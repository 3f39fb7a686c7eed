import { join } from "node:path";
import type { Git } from "../../git/work-tree.ts";
import { touchedSince } from "./files.ts";
import { crowdOf } from "./size.ts";

/** More would not fit on a command line. */
const MAX_FOLDERS = 1_000;

/** Installed packages, caches and what compilers make, which are ignored with good reason. */
const GENERATED = new RegExp(
  String.raw`(?:^|/)(?:node_modules|bower_components|site-packages|\.?venv|Pods|__pycache__|[^/]*\.egg-info|\.(?!env)[^/]+)/` +
    String.raw`|^(?!src/)(?:[^/]+/)*(?:target|dist|_build|obj|coverage|vendor)/` +
    String.raw`|(?:\.(?:log|pyc|o|a|so|class|tsbuildinfo|DS_Store|coverage)|cache)$`,
);

/** What the agent wrote of these ignored files and folders, with what looks most like source first. */
export async function ignoredSince(git: Git, time: number, ignored: string[]): Promise<string[]> {
  const mayBeNeeded = (path: string) => !GENERATED.test(path);
  const folders = ignored.filter((path) => path.endsWith("/") && mayBeNeeded(path)).slice(0, MAX_FOLDERS);
  const list = ["--literal-pathspecs", "ls-files", "-z", "--others", "--", ...folders];
  const files = [...ignored, ...(folders.length > 0 ? await git.list(list) : [])].filter(mayBeNeeded);
  const written = files.filter((path) => !path.endsWith("/") && touchedSince(time, join(git.dir, path)));
  const crowd = crowdOf(written);
  return written.sort((a, b) => crowd(a) - crowd(b));
}
