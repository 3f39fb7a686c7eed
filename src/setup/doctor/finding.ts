import type { Settings } from "../../core/settings/settings.ts";
import type { Folder } from "../folder.ts";
import type { Workflows } from "../workflows/read.ts";

/** An `error` stops Ralph or breaks one of its promises. A `warning` may, and a `note` is only worth knowing. */
export interface Finding {
  level: "error" | "warning" | "note";
  /** A stable name, for scripts. */
  check: string;
  text: string;
  fix?: string;
}

export type Findings = Generator<Finding, void, void>;
export type AsyncFindings = AsyncGenerator<Finding, void, void>;

export const error = (check: string, text: string, fix: string): Finding => ({ level: "error", check, text, fix });
export const warning = (check: string, text: string, fix: string): Finding => ({ level: "warning", check, text, fix });
export const note = (check: string, text: string, fix?: string): Finding => ({ level: "note", check, text, fix });

/** What the checks read: the user's checkout, with its workflows and settings. */
export interface Checkout extends Workflows {
  root: Folder;
  settings: Settings;
  problems: string[];
  /** The default branch, where it is known. */
  base?: string;
  /** Those of Ralph's files that git ignores. */
  ignored: string[];
}

export const REWRITE =
  "Run `ralph setup --force`. It keeps your edits, so first undo any that caused this, or delete the file.";
