import { setTimeout as sleep } from "node:timers/promises";
import { parseLedger } from "../../src/core/formats/ledger-text.ts";
import { decodeTask } from "../../src/core/formats/codec.ts";
import type { Ledger } from "../../src/core/formats/ledger.ts";
import type { RecordedProof } from "../../src/core/task/proof.ts";
import type { Run } from "../../src/core/task/run.ts";
import { parseOrder, RECORD_FILES, recordRef } from "../../src/core/formats/order.ts";
import { parseTaskContext } from "../../src/core/formats/task-context.ts";
import { readCommit } from "../sandbox/git/commits.ts";
import { diffFiles } from "../sandbox/git/diff.ts";
import type { HubEvent, Repo } from "../sandbox/state/model.ts";
import { readFile } from "../sandbox/state/refs.ts";
import { happening, quotation } from "./screen.ts";

const QUOTED_LINES = 2;
const ENDINGS = { merged: "green", ready: "green", blocked: "red", stopped: "yellow", waiting: "yellow" } as const;
/** What a failed assertion usually says, and failing that, any error. */
const TELLING = [/^(actual|expected|received):|^[-+] ['"]/i, /error|fail/i];

export const isReply = ({ body }: { body: string }) => body.includes("The agent replies");
const plain = (markdown: string) => markdown.replaceAll("`", "").replace(/\\(.)/g, "$1");

function tellEvent({ name, payload, repo, run }: HubEvent) {
  const { action, pull_request: pull } = payload;
  if (name === "push" && payload.ref.startsWith("refs/heads/ralph/") && payload.head_commit) {
    const files = diffFiles(repo.git, readCommit(repo.git, payload.after).parents[0], payload.after);
    const names =
      files
        .slice(0, 3)
        .map(({ filename }) => filename)
        .join(", ") + (files.length > 3 ? ` and ${files.length - 3} more` : "");
    happening("ralph", "magenta", `commits ${payload.after.slice(0, 7)}: ${names || "no change"}`);
  }
  if (name === "pull_request" && action === "opened")
    happening("ralph", "magenta", `opens ${pull.draft ? "draft " : ""}pull request #${pull.number}`);
  if (name === "issue_comment" && action === "created" && isReply(payload.comment))
    happening("ralph", "magenta", `posts the agent's reply: ${plain(/^> (.*)/m.exec(payload.comment.body)[1])}`);
  if (action === "completed" && run?.workflow.name === "CI" && run.event === "pull_request") {
    const passed = run.conclusion === "success";
    happening(
      "ci",
      "yellow",
      `${passed ? "passes" : "fails"} on ${run.suite.sha.slice(0, 7)}`,
      passed ? "green" : "red",
    );
  }
}

function tellOrder(repo: Repo, { task, maxAttempts }: Ledger, { role, attempt, seq }: Run) {
  if (role !== "builder") return happening(role, "blue", role === "reviewer" ? "reads the change" : "starts");
  const { files } = parseOrder(String(readFile(repo, RECORD_FILES.order, recordRef(task.key, seq))));
  if (files.feedback.includes("not handled yet")) return happening(role, "blue", "reads your comment");
  const feedback = files.feedback.split("\n").map((line) => line.trim());
  const quoted =
    TELLING.map((pattern) => feedback.filter((line) => pattern.test(line))).find((lines) => lines.length > 0) ?? [];
  happening(
    role,
    "blue",
    `attempt ${attempt} of ${maxAttempts}${quoted.length > 0 ? ", in a fresh context, is told:" : ""}`,
  );
  quotation(quoted.slice(0, QUOTED_LINES));
}

function tellProof({ outcome, summary }: RecordedProof) {
  happening("proof", "yellow", `${outcome}: ${summary}`, outcome === "proven" ? "green" : "plain");
}

/**
 * Tells what happens to a task, from GitHub's events and Ralph's records. Each call of the function that it returns goes
 * on from the last, until the task ends or needs a person and `isDue` holds.
 */
export function narratorOf(repo: Repo, number: number) {
  const told = new Set<number | string>();
  const isNews = (key: number | string) => !told.has(key) && told.add(key);
  let ledger: Ledger | undefined;
  const catchUp = () => {
    for (let sha; (sha = repo.git.refs.get(recordRef(String(number), (ledger?.seq ?? 0) + 1)));) {
      ledger = parseLedger(readCommit(repo.git, sha).message);
      const context = parseTaskContext(String(readFile(repo, RECORD_FILES.context, sha)));
      const { runs, proof } = decodeTask(ledger, context);
      // The proof of work that fails CI says nothing new.
      if (proof && proof.outcome !== "inconclusive" && isNews(proof.commit)) tellProof(proof);
      for (const run of runs.filter(({ iteration }) => isNews(iteration))) tellOrder(repo, ledger, run);
    }
  };
  const listener = (event: HubEvent) => (catchUp(), tellEvent(event));
  return async (isDue: (ledger: Ledger) => boolean = () => true) => {
    repo.hub.on("event", listener);
    for (; !(ledger?.status in ENDINGS && isDue(ledger)); catchUp()) await sleep(50);
    repo.hub.off("event", listener);
    happening(ledger.status, ENDINGS[ledger.status], plain(ledger.reason), "bold");
    return ledger;
  };
}
