import { delimiter } from "node:path";
import { flagsOf } from "../../src/core/guards/flags/flags.ts";
import type { FileDiff } from "../../src/core/formats/change.ts";
import { git } from "./prove.ts";

/** Clones to read, listed as in PATH. */
const CLONES = process.env.CLONES?.split(delimiter);
const COMMITS = 100;
const STATUS = { A: "added", D: "removed", R: "renamed" };

/** A commit's files as GitHub's comparison gives them. Bundles and archives are no source. */
function diffOf(clone: string, sha: string): FileDiff[] {
  const shown = git(clone, "show", "--format=", "-M", "--raw", "--no-abbrev", "--patch", sha, "--", ":!dist", ":!*.gz");
  const [files, ...patches] = shown.split(/^diff --git .*\n/m);
  return (files.match(/^:.*/gm) ?? []).map((line, at) => {
    const [facts, oldPath, path = oldPath] = line.split("\t");
    const [, , , blob, status] = facts.split(" ");
    return { path, oldPath, blob, status: STATUS[status[0]] ?? "modified", patch: /^@@[^]*/m.exec(patches[at])?.[0] };
  });
}

/** Counts every flag as false, so the rate is an upper bound. Each one is printed, for a person to judge. */
export default async function () {
  const commits = (CLONES ?? ["."]).flatMap((clone) =>
    git(clone, "rev-list", "--no-merges", `--max-count=${COMMITS}`, "HEAD")
      .trim()
      .split("\n")
      .map((sha) => ({ clone, sha, flags: flagsOf(diffOf(clone, sha)) })),
  );
  const flagged = commits.filter(({ flags }) => flags.length > 0);
  for (const { clone, sha, flags } of flagged)
    for (const { path, text } of flags) console.error(`${clone} ${sha.slice(0, 7)} ${path}: ${text}`);
  // This project's own history rewrites its tests far more often than a settled one does.
  const most = CLONES ? 2 : 20;
  const percent = (100 * flagged.length) / commits.length;
  return [
    {
      figure: `commits flagged, rightly or not, of ${commits.length}`,
      value: `${flagged.length} (${percent.toFixed(1)}%)`,
      target: `at most ${most}%`,
      met: percent <= most,
    },
  ];
}
