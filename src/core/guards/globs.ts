import picomatch from "picomatch/posix.js";
import { caseless, parentsOf } from "./paths.ts";

/** Matches paths in any letter case. A glob that names a folder covers all that is in it. */
export function matcherOf(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => caseless(glob.trim()).replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return (path) => patterns.length > 0 && [path, ...parentsOf(path)].some((part) => matches(caseless(part)));
}

/** As in `.gitignore`, a pattern without a slash applies in every folder. */
export const anywhere = (glob: string): string => (glob.slice(0, -1).includes("/") ? glob : `**/${glob}`);
