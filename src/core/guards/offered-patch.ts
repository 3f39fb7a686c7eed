import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Change } from "../formats/change.ts";
import { withoutInvisibles } from "../text/characters.ts";
import { hashText } from "../text/hash.ts";

/** In bytes. It is shown in a comment twice: to be read, and encoded, to be applied. */
export const MAX_PATCH = 16_000;
export const MAX_PATCH_FILES = 20;
const MAX_FILE_BASE64 = 700_000;
const MAX_CHANGED_LINES = 1000;
/** Git would quote any other name. */
const PLAIN_PATH = /^[\w./@+-]+$/;

const tidy = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

/** Tells a file's contents apart, whatever an editor does to its line ends. Undefined stands for no file. */
export const contentId = (text: string | undefined): string =>
  text === undefined ? "" : hashText(tidy(text).trimEnd());

/** One file's change as `git apply` reads it. Undefined unless a person can read all of it as text. */
export function patchOf(change: Change, before: string | undefined): { diff: string; contentId: string } | undefined {
  const { path, mode } = change;
  const after = mode === "100644" || mode === "100755" ? textOf(change.content) : undefined;
  if (!PLAIN_PATH.test(path) || after === before || (after === undefined && mode !== "deleted")) return undefined;
  const from = before === undefined ? "/dev/null" : `a/${path}`;
  const to = after === undefined ? "/dev/null" : `b/${path}`;
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const hunks = createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, options);
  const shown = hunks?.replace(/^(.)\uFEFF/gm, "$1").replaceAll("\r\n", "\n");
  if (!hunks || !shown || withoutInvisibles(shown) !== shown) return undefined;
  const header =
    before === undefined ? `new file mode ${mode}\n` : after === undefined ? "deleted file mode 100644\n" : "";
  return { diff: `diff --git a/${path} b/${path}\n${header}${hunks}`, contentId: contentId(after) };
}

function textOf(base64: string): string | undefined {
  if (base64.length > MAX_FILE_BASE64) return undefined;
  try {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
