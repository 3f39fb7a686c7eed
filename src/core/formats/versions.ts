import type * as z from "zod";

/** Stored state that a later release wrote. It must be left untouched, and never replaced by older state. */
export class NewerFormat extends Error {
  constructor(what: string, difference: string) {
    super(`This ${what} has ${difference}, which is newer than this Ralph knows. Upgrade Ralph to go on.`);
  }
}

/** The version is known, but a field holds something that this release never writes there. */
export class UnknownValue extends NewerFormat {
  readonly isTooLarge: boolean;

  constructor(what: string, { path, code }: z.core.$ZodIssue) {
    super(what, `a value in \`${path.join(".").slice(0, 100)}\``);
    this.isTooLarge = code === "too_big";
  }
}

/** The value of JSON text, or undefined if it is not JSON. */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Reads one of Ralph's formats. Undefined for text that no release wrote, because it is not JSON or lacks required
 * fields. Throws `NewerFormat` at a higher version, and at a value that the schema does not know.
 */
export function parseStored<T>(what: string, schema: z.ZodType<T>, knownVersion: number, json: string): T | undefined {
  const data = readJson(json);
  const version = (data as { version?: unknown } | null | undefined)?.version;
  if (typeof version === "number" && version > knownVersion) throw new NewerFormat(what, `format version ${version}`);
  const parsed = schema.safeParse(data, { reportInput: true });
  const issues = parsed.error?.issues ?? [];
  if (typeof version !== "number" || !issues[0] || issues.some(({ input }) => input === undefined)) return parsed.data;
  throw new UnknownValue(what, issues[0]);
}
