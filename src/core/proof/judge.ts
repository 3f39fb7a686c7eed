import type { Proof } from "../formats/proof.ts";
import { nameOf } from "./files.ts";
import { failDifferently, foundNoTests, lacksName, onlyLacksName } from "./output.ts";
import type { Split } from "./split.ts";

export const RUN_NAMES = {
  head: "the new tests on the new source",
  base: "the old tests on the old source",
  oldTests: "the old tests on the new source",
  newTests: "the new tests on the old source",
  newTestsAndPackages: "the new tests on the old source, with the new packages",
};
export type TreeName = keyof typeof RUN_NAMES;

export interface TestRun {
  passed: boolean;
  output: string;
}

/** Runs the command. Both functions throw `Inconclusive` when a run gives no answer. */
export interface Tester {
  /** A tree that equals one that has been run is not run again. */
  run(tree: TreeName): Promise<TestRun>;
  /** Runs it once more, and gives no answer unless that ends as before. */
  confirm(tree: TreeName): Promise<void>;
  /** Whether the command has any test to run on that side of the change. */
  hasTests: { base: boolean; head: boolean };
}

export type Judgement = Omit<Proof, "runs">;

/** Its message says why, to a person. */
export class Inconclusive extends Error {}

const JUDGEMENTS = {
  nothing: { outcome: "not-applicable", summary: "The change touches neither source nor tests." },
  testsAlone: { outcome: "not-applicable", summary: "Only tests changed, and they pass before and after." },
  firstTests: { outcome: "not-applicable", summary: "Only tests were added, and they pass." },
  proven: {
    outcome: "proven",
    summary: "A test fails without the change and passes with it, and the old tests still pass.",
  },
  weak: {
    outcome: "proven",
    summary:
      "The tests fail without the change, but only because a name that they use does not exist yet. " +
      "That does not show that they check what it does.",
    weak: true,
  },
  noTests: { outcome: "unproven", summary: "The source changed, and there is no test file to run." },
  unnoticed: { outcome: "unproven", summary: "The source changed, and the tests pass without the change too." },
  edited: {
    outcome: "failing-test-edited",
    summary: "A test that failed before the change still fails in its old form, and passes only as it was edited.",
  },
  expectations: {
    outcome: "expectations-changed",
    summary: "Tests that passed before the change now fail in their old form.",
  },
} satisfies Record<string, Judgement>;

/** Asks for the runs that it needs, and no others. Throws `Inconclusive`. */
export async function judge(split: Split, tester: Tester): Promise<Judgement> {
  if (!split.changesSource && split.tests.length === 0) return JUDGEMENTS.nothing;
  if (!tester.hasTests.head && !tester.hasTests.base)
    return split.changesSource ? JUDGEMENTS.noTests : JUDGEMENTS.nothing;
  if (tester.hasTests.head && !(await tester.run("head")).passed) {
    throw new Inconclusive("The command fails on the change as it is, so it cannot show what the change does.");
  }
  const old = await runOldTests(split, tester);
  if (old && !old.passed) return confirmed(await judgeOldFailure(split, tester, old), "oldTests", tester);
  if (!split.changesSource) return old ? JUDGEMENTS.testsAlone : JUDGEMENTS.firstTests;
  if (!tester.hasTests.head) return JUDGEMENTS.noTests;

  const witness = await failingWithoutChange(split, tester, old !== undefined);
  if (witness) {
    const { output } = await tester.run(witness);
    return confirmed(onlyLacksName(output) ? JUDGEMENTS.weak : JUDGEMENTS.proven, witness, tester);
  }
  const [inseparable] = split.inseparable;
  if (!inseparable) return JUDGEMENTS.unnoticed;
  throw new Inconclusive(`The new tests in ${inseparable} cannot be run without the source that they stand in.`);
}

/** Undefined when there are no old tests that the command could run. */
async function runOldTests({ tests }: Split, tester: Tester): Promise<TestRun | undefined> {
  if (!tester.hasTests.base) return undefined;
  const run = await tester.run("oldTests");
  if (run.passed) return run;
  // The command, or a build file, may name a test file that the change adds.
  const onlyAdds = tests.every(({ status }) => status === "added");
  const missesOne = onlyAdds && tests.some(({ path, kind }) => kind === "test" && run.output.includes(nameOf(path)));
  const hadNone = tests.every(({ status, kind }) => status === "added" || kind !== "test") && foundNoTests(run.output);
  return missesOne || hadNone ? undefined : run;
}

async function judgeOldFailure({ changesPackages }: Split, tester: Tester, old: TestRun): Promise<Judgement> {
  const base = await tester.run("base");
  // The change may have fixed the tests that failed, and altered what others expect.
  if (base.passed || failDifferently(base.output, old.output)) return JUDGEMENTS.expectations;
  if (changesPackages && /Cannot find package|No module named|Cannot find module '[^./]/.test(base.output)) {
    throw new Inconclusive(
      "The base needs a package that is not installed. Name the command that installs it as `setup`.",
    );
  }
  await tester.confirm("base");
  return JUDGEMENTS.edited;
}

/** The tree with the old source on which a test fails that passes on the new, if there is one. */
async function failingWithoutChange(
  split: Split,
  tester: Tester,
  oldTestsPass: boolean,
): Promise<TreeName | undefined> {
  const first = await tester.run("newTests");
  // A new test that lacks only a package says nothing about the source.
  const tree = !first.passed && split.changesPackages && lacksName(first.output) ? "newTestsAndPackages" : "newTests";
  if (!(await tester.run(tree)).passed) return tree;
  const editsTests = split.tests.some(({ status }) => status !== "added");
  return oldTestsPass && editsTests && !(await tester.run("base")).passed ? "base" : undefined;
}

/** A failure counts only if it comes again, and the head still passes after it. */
async function confirmed(judgement: Judgement, failing: TreeName, tester: Tester): Promise<Judgement> {
  await tester.confirm(failing);
  if (tester.hasTests.head) await tester.confirm("head");
  return judgement;
}
