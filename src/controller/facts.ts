import { createHash } from "node:crypto";
import type { Check } from "../core/checks/check.ts";
import { digestOf } from "../core/ci-logs/digest.ts";
import { createLogReader } from "../core/ci-logs/log-reader.ts";
import type { Facts } from "../core/decide/snapshot.ts";
import { absentIfPermanent } from "../core/errors.ts";
import type { Change } from "../core/formats/change.ts";
import { MAX_FILE_BYTES } from "../core/guards/limits.ts";
import { sourcesIn } from "../core/guards/lock-files.ts";
import { secretsInFile } from "../core/guards/secrets.ts";
import { allRuns } from "../core/task/queries.ts";
import type { Task } from "../core/task/task.ts";
import { loadCommitStyle } from "./commit-style.ts";
import { withoutQuotes } from "../core/text/quote.ts";
import type { Controller } from "./controller.ts";
import type { Ports, Verifier } from "./ports.ts";
import { loadTaskList } from "./task-list.ts";

/** The logs of this many failed checks are read. More would only repeat them. */
const MAX_LOGS = 10;

type Readers = { [Name in keyof Facts]: (...args: Parameters<Facts[Name]>) => Promise<ReturnType<Facts[Name]>> };

/** How each fact that the rules may ask for is read. */
export function readersOf(controller: Controller, ports: Ports, recorded: Task | undefined): Readers {
  const { store, repo, runner, verifier, tracker } = ports;
  const run: Readers["run"] = async (nonce) => {
    const found = recorded && allRuns(recorded).find((one) => one.nonce === nonce);
    return found ? runner.poll(found) : { state: "running" };
  };
  return {
    taskText: () => tracker.taskText(),
    linkedIssue: (number, moment) => tracker.linkedIssue(number, moment),
    thread: (messageId) => tracker.thread(messageId),
    blockers: async (numbers) => (await tracker.blockers?.(numbers)) ?? [],
    loopHistory: async (loop) => tracker.loopHistory?.(loop).catch(absentIfPermanent),
    // A quote holds no item, and a long log in one must not count against the limits on a list.
    list: (commit, text) => loadTaskList(withoutQuotes(text), (path) => repo.read(commit, path)),
    head: (branch) => repo.head(branch),
    file: (commit, path) => repo.read(commit, path),
    text: (commit, path) => repo.read(commit, path).then((text) => ({ text }), absentIfPermanent),
    files: (commit, paths, maxBytes) => repo.files(commit, paths, maxBytes),
    secrets: async (commit, path) => {
      // A file that is too large to read counts as holding no secret yet, so any in the change is taken as new.
      const text = await repo.read(commit, path, MAX_FILE_BYTES).catch(absentIfPermanent);
      return typeof text === "string" ? secretsInFile(text).map(({ value }) => value) : undefined;
    },
    sources: async (commit, path) =>
      sourcesIn((await repo.read(commit, path, MAX_FILE_BYTES).catch(absentIfPermanent)) ?? ""),
    compare: (from, to) => repo.compare(from, to),
    arrivals: (from, to) => repo.compare(from, to),
    commitStyle: (commit) => loadCommitStyle(repo, commit),
    run,
    blobs: async (nonce) => {
      const ended = await run(nonce);
      const changes = ended.state === "finished" ? ended.result.changes : [];
      return Object.fromEntries(changes.map((change) => [change.path, blobId(change)]));
    },
    checks: (commit) => verifier.checks(commit),
    required: () => verifier.required(),
    recentMerges: () => verifier.recentMerges(),
    digest: (failed) => digestChecks(verifier, failed),
    mergeQueue: () => repo.mergeQueue(),
    merged: () => repo.merged(),
    parent: (commit) => repo.parent(commit),
    revert: () => repo.revert(),
    dismissesApprovals: () => repo.dismissesApprovals(),
    peers: () => store.peers(),
    pause: async () => store.pause?.(),
    linked: (task) => controller.open(task).store.load(),
    linkedFiles: async (task, from, to) =>
      (await controller.open(task).repo.compare(from, to)).files.map((file) => file.path),
  };
}

async function digestChecks(verifier: Verifier, checks: Check[]): Promise<ReturnType<Facts["digest"]>> {
  const cancelled = (check: Check) => check.state === "cancelled";
  const chosen = checks.toSorted((a, b) => Number(cancelled(a)) - Number(cancelled(b)) || a.name.localeCompare(b.name));
  const failures = chosen.slice(0, MAX_LOGS).map(async (check) => {
    const reader = createLogReader();
    for await (const chunk of verifier.log(check)) reader.write(chunk);
    return { name: check.name, cancelled: cancelled(check), findings: reader.end() };
  });
  return digestOf(await Promise.all(failures));
}

function blobId(change: Change): string {
  if ("commit" in change) return change.commit;
  const bytes = Buffer.from(change.mode === "deleted" ? "" : change.content, "base64");
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
