import { castDraft } from "immer";
import type { ProofOutcome } from "../../formats/proof.ts";
import type { ProofRun, RecordedProof } from "../proof.ts";
import { transition } from "./transition.ts";

export const proofStarted = transition("proofStarted", (task, run: ProofRun) => (task.proofRun = run));

export const proofAbandoned = transition("proofAbandoned", (task) => (task.proofRun = undefined));

export const proofRecorded = transition("proofRecorded", (task, proof: RecordedProof) => {
  task.proof = castDraft(proof);
  task.proofRun = undefined;
});

export const proofSentBack = transition("proofSentBack", (task, outcome: ProofOutcome) =>
  (task.sentBack ??= []).push(outcome),
);

export const taskQuoted = transition("taskQuoted", ({ proof }, quote: string) => Object.assign(proof ?? {}, { quote }));
