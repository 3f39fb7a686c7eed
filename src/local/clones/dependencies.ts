import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readJson } from "../../core/formats/versions.ts";
import { askGit } from "../../git/git.ts";
import { pathsBetween } from "../git/compare.ts";
import { isVenv, type Packages } from "./packages.ts";

/** The files that say what a folder of packages should hold. */
function manifestsOf(folder: string): RegExp {
  if (isVenv(folder)) return /(^|\/)(requirements[^/]*\.txt|(uv|poetry|pdm|Pipfile)\.lock)$/;
  if (basename(folder) !== "node_modules") return /(^|\/)(composer|Gemfile|Podfile|mix)\.lock$/;
  return /(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
}

/** A file whose change between two commits means that the copied packages no longer match, if there is one. */
export async function changedManifest({ root, folders }: Packages, from: string, to: string) {
  if (!folders.length) return undefined;
  const patterns = folders.map(manifestsOf);
  for (const path of await pathsBetween(root, from, to)) {
    if (!patterns.some((pattern) => pattern.test(path))) continue;
    if (basename(path) !== "package.json") return path;
    const [before, after] = await Promise.all([from, to].map((commit) => dependenciesIn(root, `${commit}:${path}`)));
    if (!isDeepStrictEqual(before, after)) return path;
  }
  return undefined;
}

async function dependenciesIn(root: string, blob: string): Promise<object> {
  const fields = Object.entries(readJson((await askGit(root, ["cat-file", "blob", blob])) ?? "") ?? {});
  return Object.fromEntries(fields.filter(([name]) => /dependencies$|^overrides$|^resolutions$/i.test(name)));
}
