import { MAX_FOLDER_DEPTH, MAX_NAME_BYTES, MAX_PATH_BYTES } from "./limits.ts";

const bytes = (text: string): number => new TextEncoder().encode(text).length;

/**
 * The one spelling of all paths that some file system takes for the same: macOS ignores case, composition and
 * zero-width characters; Windows also trailing dots and spaces, a `:stream`, and has short names such as `GIT~1`.
 */
export function canonical(path: string): string {
  return caseless(path.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, ""))
    .split(/[/\\]/)
    .map((name) => name.replace(/:.*|(?<=[^. ])[. ]+(?::.*)?$/s, "").replace(/^(git|github|wiggum)~\d+$/, ".$1"))
    .join("/");
}

export const caseless = (path: string): string => path.normalize("NFC").toUpperCase().toLowerCase();

/** Why no commit may hold this path, whatever the settings say. */
export function pathFault(path: string): string | undefined {
  if (bytes(path) > MAX_PATH_BYTES) return `is longer than ${MAX_PATH_BYTES} bytes`;
  if (path.split("/").some((name) => bytes(name) > MAX_NAME_BYTES)) return `has a name over ${MAX_NAME_BYTES} bytes`;
  if (/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(path)) return "has a control character in its name";
  const written = path.split(/[/\\]/);
  if (written.length > MAX_FOLDER_DEPTH + 1) return `is more than ${MAX_FOLDER_DEPTH} folders deep`;
  if (/^(?:[/\\]|[a-z]:)/i.test(path) || written.some((name) => name.trimEnd() === "..")) {
    return "leaves the repository";
  }
  if (written.some((name) => name === "" || name === ".")) return "is not a plain relative path";
  const names = canonical(path).split("/");
  if (names.includes(".git")) return "is inside Git's own folder";
  if (names[0] === ".wiggum") return "is one of Ralph's state files, which are never committed";
  return undefined;
}

/** `a/b/c` has the parents `a` and `a/b`. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}
