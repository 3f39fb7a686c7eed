import { execFileSync } from "node:child_process";
import { flagsOf } from "../../src/core/guards/flags/flags.ts";
import type { FileDiff } from "../../src/core/formats/change.ts";

const COMMITS = 200;
const STATUS = { A: "added", D: "removed", R: "renamed" };

const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8", maxBuffer: 1 << 28 });

/** A commit's files as GitHub's comparison gives them. The bundles are no source. */
function diffOf(sha: string): FileDiff[] {
  const show = (...options: string[]) => git("show", "--format=", "-M", ...options, sha, "--", ":!dist");
  const patches = show("--patch")
    .split(/^diff --git .*\n/m)
    .slice(1);
  const files = show("--raw", "--no-abbrev").split("\n").filter(Boolean);
  return files.map((line, at) => {
    const [facts, oldPath, path = oldPath] = line.split("\t");
    const [, , , blob, status] = facts.split(" ");
    return { path, oldPath, blob, status: STATUS[status[0]] ?? "modified", patch: /^@@[^]*/m.exec(patches[at])?.[0] };
  });
}

/** Counts every flag as false, so the rate is an upper bound. Each one is printed, for a person to judge. */
export default async function () {
  const commits = git("rev-list", "--no-merges", `--max-count=${COMMITS}`, "HEAD").trim().split("\n");
  const diffs = commits.map((sha) => ({ sha, diff: diffOf(sha) }));
  const flagged = diffs.map(({ sha, diff }) => ({ sha, flags: flagsOf(diff) })).filter(({ flags }) => flags.length > 0);
  for (const { sha, flags } of flagged)
    for (const { path, text } of flags) console.error(`${sha.slice(0, 7)} ${path}: ${text}`);
  const touching = diffs.filter(({ diff }) => diff.some(({ path }) => path.startsWith("test/")));
  return [
    {
      figure: `commits flagged, rightly or not, of this project's last ${commits.length}`,
      value: `${flagged.length} (${((100 * flagged.length) / commits.length).toFixed(1)}%)`,
      baseline: `${touching.length} change tests`,
      target: "at most 10%",
      met: flagged.length <= commits.length / 10,
    },
  ];
}
