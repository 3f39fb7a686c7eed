import type { FileDiff } from "../formats/change.ts";
import type { Flag } from "./flags/wording.ts";
import { hunksOf, type Line } from "./patch.ts";

const LOCK_FILE =
  /(?:^|\/)(?:[^/]+\.(?:lockb?|lockfile)|[^/]*[-.]lock\.(?:json|ya?ml|hcl|toml)|npm-shrinkwrap\.json|go\.sum|Package\.resolved)$/i;

/** A line that says where a package comes from. JSON's `url` may also be a funding page, so it must name a download. */
const NAMES_SOURCE =
  /(?<![\w-])(?:resolved|resolution|tarball|repo|remote|source|registry|index|location|git|file)"?[:=, ]|(?<![\w"-])url ?[:=]|"url": ".*(?:\.git|\.zip|\.t?gz|zipball.*|simple\/?)"|": \["/;
const ADDRESS = /(?:([a-z][a-z+]{1,15}):\/\/|\b(git@|github:|gitlab:|bitbucket:))([^\s"'#?,})]{1,300})/g;
const GIT_KEY = /\b(?:git|repo)"? ?[=:,] ?|^ +remote: .*\.git$|\/\/codeload\./;
const MAX_FLAGS = 10;

export const isLockFile = (path: string): boolean => LOCK_FILE.test(path);

/** The hosts and git repositories that a lock file's text takes packages from, in words. */
export function sourcesIn(text: string): string[] {
  const lines = text.split("\n").map((line) => line.slice(0, 2000).trimEnd());
  return [...new Set(lines.filter((line) => NAMES_SOURCE.test(line)).flatMap(sourcesOfLine))];
}

function sourcesOfLine(line: string): string[] {
  return [...line.matchAll(ADDRESS)].flatMap(([, scheme = "git", shorthand = "", rest = ""]) => {
    // What stands before an `@` is a user's name or a password, whatever host it looks like.
    const [host = "", ...path] = rest.replace(/^[^/]*@/, "").split("/");
    const repository = [shorthand + host, ...path.slice(0, 2)].join("/").replace(/\.git$/, "");
    if (scheme.startsWith("git") || GIT_KEY.test(line)) return `the git repository ${repository}`;
    return host ? `the host ${host.toLowerCase()}` : [];
  });
}

/**
 * Reviewers skim lock files, so a new place to download code from is flagged. `sourcesBefore` gives those of the whole
 * file on the base, and is asked only where the patch alone leaves a doubt.
 */
export function lockFileFlags(diff: FileDiff[], sourcesBefore: (path: string) => string[]): Flag[] {
  return diff
    .filter(({ path }) => isLockFile(path))
    .flatMap(({ path, oldPath = path, patch = "" }) => {
      const lines = hunksOf(patch).flatMap((hunk) => hunk.lines);
      const sourcesOf = (some: Line[]) => sourcesIn(some.map(({ text }) => text).join("\n"));
      const known = new Set(sourcesOf(lines.filter(({ sign }) => sign !== "+")));
      const added = sourcesOf(lines.filter(({ sign }) => sign === "+")).filter((source) => !known.has(source));
      const before = new Set(added.length ? sourcesBefore(oldPath) : []);
      return added.flatMap((source) => (before.has(source) ? [] : { path, text: `Now takes code from ${source}.` }));
    })
    .slice(0, MAX_FLAGS);
}
