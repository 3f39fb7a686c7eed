import type { RecordedProof } from "../task/proof.ts";

const evidence = ({ summary, runs }: RecordedProof) =>
  [
    summary,
    ...runs.map(({ name, passed, output }) => `${passed ? "Passed" : "Failed"}: ${name}\n${output}`.trim()),
  ].join("\n\n");

/** For the builder whose work the proof sends back. */
export const proofFeedback = (proof: RecordedProof): string =>
  `${
    proof.outcome === "unproven"
      ? "Add a test that fails without your change and passes with it. If no test can show this change, say why in pr.md and set the status to `complete`."
      : "Put the test back as it was, and make the source pass it. If the test itself was wrong, say why in pr.md and set the status to `complete`; a person will then look at it."
  }\n\n${evidence(proof)}`;

export const proofForReviewer = (proof: RecordedProof): string =>
  [
    `The tests were run with and without the whole change. The outcome is \`${proof.outcome}\`.`,
    evidence(proof),
    proof.weak &&
      "The new tests fail on the old source only because they import a new name, which says little of what they check.",
    "Code that special-cases its test passes all of these runs, so look for that yourself.",
    proof.outcome === "expectations-changed" &&
      'If the task asks for behaviour that the old tests forbid, add `"quote": "…"` to your JSON, with the words that ask for it, copied exactly from the task or from what people said. Otherwise add none, and a person will look at the change.',
  ]
    .filter(Boolean)
    .join("\n\n");
