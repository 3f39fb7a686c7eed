import * as z from "zod";

export const ProofOutcome = z.enum([
  "proven", // A test fails without the change and passes with it, and the old tests still pass.
  "unproven", // Source changed, and no test notices.
  "failing-test-edited", // A test that failed on the base passes only in its edited form.
  "expectations-changed", // Tests that passed on the base now fail in their old form.
  "not-applicable", // Documents, or tests alone that pass before and after.
  "inconclusive", // The command cannot run, times out or is unstable.
]);
export type ProofOutcome = z.infer<typeof ProofOutcome>;

/** The `proof` setting, as an order carries it. */
export const ProofRequest = z.object({ command: z.string(), tests: z.array(z.string()), timeoutMs: z.number() });
export type ProofRequest = z.infer<typeof ProofRequest>;

/** What came of running the tests with and without a change. */
export const Proof = z.object({
  outcome: ProofOutcome,
  /** One sentence for a person. For `inconclusive` it says why. */
  summary: z.string().max(1000),
  /** The new tests fail on the old source only because they cannot import a new name. */
  weak: z.boolean().optional(),
  /** Each run of the command, such as "the new tests on the old source", with a digest of its output if it failed. */
  runs: z.array(z.object({ name: z.string().max(200), passed: z.boolean(), output: z.string().max(4000) })).max(12),
});
export type Proof = z.infer<typeof Proof>;
