import type { ChangedFile } from "./split.ts";

const PLACEHOLDER = /"\{files\}"|'\{files\}'|\{files\}/g;
/** Linux takes at most 128 KB in one argument, and the whole command is one. */
export const MAX_FILES_BYTES = 100_000;

export const takesFiles = (command: string): boolean => command.includes("{files}");

/** Test files, on each side of the change. */
export interface TestFiles {
  base: string[];
  head: string[];
}

/** What `{files}` stands for: the test files that changed, or all where those might not show what the change does. */
export function filesToRun(changed: ChangedFile[], all: TestFiles): TestFiles {
  const tests = changed.filter(({ kind }) => kind === "test");
  const without = (absent: ChangedFile["status"]) =>
    tests.flatMap(({ path, status }) => (status === absent ? [] : path));
  const names = new Set(tests.map(({ path }) => nameOf(path)));
  const staysWithinThose = ({ kind, status, path }: ChangedFile) =>
    kind === "test" ||
    (kind === "fixture" && (status === "added" || names.has(nameOf(path).replace(/\.snap\w*$/, ""))));
  const head = without("removed");
  return head.length > 0 && changed.every(staysWithinThose) ? { base: without("added"), head } : all;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The command for these files, or undefined when they are too many. The shell never reads a name as code. */
export function commandFor(command: string, files: string[]): string | undefined {
  if (!takesFiles(command)) return command;
  const paths = files.map((path) => (/^[\w.]/.test(path) ? path : `./${path}`));
  const quoted = paths.map((path) => `'${path.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  if (new TextEncoder().encode(quoted).length > MAX_FILES_BYTES) return undefined;
  if (paths.every((path) => /^[\w./@+-]+$/.test(path))) return command.replace(PLACEHOLDER, () => paths.join(" "));
  // Quoted names would be open to `$(…)` if the placeholder stood within double quotes. Parameters are not.
  return `set -- ${quoted}\n${command.replace(PLACEHOLDER, () => '"$@"')}`;
}
