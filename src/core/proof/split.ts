import { countInlineTests, splitterOf } from "./parts.ts";
import { goesWithTests, type PathKind } from "./paths.ts";

/** A file that differs between the base and the head. A renamed one is two: one removed, and one added. */
export interface ChangedFile {
  path: string;
  kind: PathKind;
  status: "added" | "modified" | "removed";
  /** For a file that may hold both source and tests. The text is empty where the file is absent. */
  texts?: { base: string; head: string };
}

/** What a mixed tree holds at a changed path. */
export type Version = "base" | "head" | { text: string };

/** A change, divided into tests and source. */
export interface Split {
  changesSource: boolean;
  /** The files whose tests changed, source files with tests in them included. */
  tests: ChangedFile[];
  changesPackages: boolean;
  /** Source files with new tests that cannot be moved to the old source. */
  inseparable: string[];
  trees: Record<"oldTests" | "newTests" | "newTestsAndPackages", Map<string, Version>>;
}

const listsPackages = ({ kind }: ChangedFile): boolean => kind === "manifest" || kind === "test-packages";

export function splitChange(files: ChangedFile[]): Split {
  const tests = files.filter((file) => changedParts(file).tests);
  const tree = (versionIn: (file: ChangedFile) => Version) => new Map(files.map((one) => [one.path, versionIn(one)]));
  const newTests = tree((file) => versionOf(file, "base", "head"));
  return {
    // Packages for development serve the tests that change with them. Alone, they are the change.
    changesSource: files.some((file) => changedParts(file).source || (tests.length === 0 && file.kind !== "docs")),
    tests,
    changesPackages: files.some(listsPackages),
    inseparable: files.filter((file) => leavesTestsBehind(file, newTests.get(file.path))).map(({ path }) => path),
    trees: {
      oldTests: tree((file) => versionOf(file, "head", "base")),
      newTests,
      newTestsAndPackages: tree((file) => versionOf(file, listsPackages(file) ? "head" : "base", "head")),
    },
  };
}

function changedParts({ path, kind, texts }: ChangedFile): { source: boolean; tests: boolean } {
  if (goesWithTests(kind)) return { source: false, tests: true };
  const splitter = splitterOf(path);
  if (!splitter || !texts) return { source: kind === "source" || kind === "manifest", tests: false };
  const [base, head] = [splitter.split(texts.base), splitter.split(texts.head)];
  return { source: base.source !== head.source, tests: base.tests !== head.tests };
}

function versionOf(file: ChangedFile, source: "base" | "head", tests: "base" | "head"): Version {
  if (goesWithTests(file.kind)) return tests;
  const [{ texts }, splitter, changed] = [file, splitterOf(file.path), changedParts(file)];
  if (!splitter || !texts || !changed.tests || source === tests) return source;
  // Tests cannot stand in a file that is not there, unless they are all that it holds.
  if (!texts[source]) return changed.source ? source : tests;
  if (!texts[tests] && !changed.source) return tests;
  return { text: splitter.combine(texts[source], texts[tests]) };
}

function leavesTestsBehind({ path, texts }: ChangedFile, moved: Version = "base"): boolean {
  if (!texts) return false;
  return (
    countInlineTests(path, texts.head) > countInlineTests(path, typeof moved === "string" ? texts[moved] : moved.text)
  );
}
