import type { RecordedProof } from "../task/proof.ts";
import { clip, codeBlock } from "../text/sanitize.ts";
import { phrase } from "./inline.ts";

const MAX_OUTPUT_SHOWN = 1500;

/** Why Ralph itself has no outcome to give. */
export const INCONCLUSIVE = {
  oldWorker:
    "This repository's worker is not known to run proofs. To upgrade it, run `ralph setup --force` and commit the result.",
  overdue: "Its run did not end in time.",
  lost: (why: string) => `Its run was lost twice: ${clip(why, 300)}`,
};

/** Also for the report's table, when work is sent back. */
export const PROOF_OUTCOMES = {
  unproven: "No test notices the change",
  "failing-test-edited": "A failing test was edited until it passed",
};

/** What a person must accept, if anything. */
export function proofFlag({ outcome, quote }: RecordedProof): string | undefined {
  if (outcome === "failing-test-edited") return "A test that failed on the base passes only in its edited form.";
  if (outcome !== "expectations-changed" || quote) return undefined;
  return "Tests that passed on the base now fail in their old form, and no reviewer quoted the task as asking for that.";
}

const HEADINGS: Record<RecordedProof["outcome"], string> = {
  ...PROOF_OUTCOMES,
  proven: "The tests notice the change",
  "expectations-changed": "The change alters what old tests expect",
  "not-applicable": "There was nothing to prove",
  inconclusive: "The proof gave no answer",
};

/** What the proof showed, in a few words, and the outcome's name. */
export const proofHeading = ({ outcome, weak }: RecordedProof): string =>
  `${weak ? "The tests may not check the change" : HEADINGS[outcome]} (proof: ${outcome})`;

export const proofLine = (proof: RecordedProof): string =>
  `**${proofHeading(proof)}.** ${phrase(proof.summary, 600)}${proof.quote ? ` The task asks for it: "${phrase(proof.quote, 300)}"` : ""}`;

/** The runs behind the outcome, folded away. */
export function proofEvidence({ runs }: RecordedProof): string {
  const each = runs.flatMap(({ name, passed, output }) => [
    `${passed ? "✅ Passed" : "❌ Failed"}: ${phrase(name, 200)}`,
    ...(output ? [codeBlock(output, MAX_OUTPUT_SHOWN)] : []),
  ]);
  return runs.length ? ["<details><summary>The proof's runs</summary>", ...each, "</details>"].join("\n\n") : "";
}
