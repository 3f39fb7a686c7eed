import { setTimeout as sleep } from "node:timers/promises";
import { parseLedger } from "../../src/core/formats/ledger-text.ts";
import { decodeTask } from "../../src/core/formats/codec.ts";
import type { Ledger } from "../../src/core/formats/ledger.ts";
import type { Run } from "../../src/core/task/run.ts";
import { parseOrder, RECORD_FILES, recordRef } from "../../src/core/formats/order.ts";
import { readCommit } from "../sandbox/git/commits.ts";
import { diffFiles } from "../sandbox/git/diff.ts";
import type { HubEvent, Repo } from "../sandbox/state/model.ts";
import { readFile } from "../sandbox/state/refs.ts";
import { happening, quotation } from "./screen.ts";

const QUOTED_LINES = 2;
const ENDINGS = { merged: "green", ready: "green", blocked: "red", stopped: "yellow", waiting: "yellow" } as const;
/** What a failed assertion usually says, and failing that, any error. */
const TELLING = [/^(actual|expected|received):|^[-+] ['"]/i, /error|fail/i];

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

/** Tells what happens to a task, from GitHub's events and Ralph's records, until it ends or needs a person. */
export async function narrate(repo: Repo, number: number, autoMerge: boolean) {
  const told = new Set<number>();
  let ledger: Ledger | undefined;
  const catchUp = () => {
    for (let sha; (sha = repo.git.refs.get(recordRef(String(number), (ledger?.seq ?? 0) + 1)));) {
      ledger = parseLedger(readCommit(repo.git, sha).message);
      for (const run of decodeTask(ledger).runs.filter(({ iteration }) => !told.has(iteration))) {
        told.add(run.iteration);
        tellOrder(repo, ledger, run);
      }
    }
  };
  const listener = (event: HubEvent) => (catchUp(), tellEvent(event));
  const hasEnded = () => ledger?.status in ENDINGS && !(autoMerge && ledger.status === "ready");
  repo.hub.on("event", listener);
  for (; !hasEnded(); catchUp()) await sleep(50);
  repo.hub.off("event", listener);
  const reason = ledger.reason.replaceAll("`", "").replace(/\\(.)/g, "$1");
  happening(ledger.status, ENDINGS[ledger.status], reason, "bold");
  return ledger;
}
