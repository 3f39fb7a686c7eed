import { namesOf, sortChecks, verdictOf } from "../../../core/checks/verdict.ts";
import { PermanentError } from "../../../core/errors.ts";
import { few } from "../../../core/messages/format.ts";
import { formatDuration, MINUTE } from "../../../core/time.ts";
import { verifierFor } from "../../../github/checks/verifier.ts";
import { doctorBranch } from "../../../github/doctor.ts";
import { openPull } from "../../../github/pulls/open-and-edit.ts";
import { error, ok, skipped, warning, type Outcome } from "./line.ts";
import { TITLE } from "./refs.ts";
import { within, type Scratch } from "./scratch.ts";
import { despiteLag, poll } from "./wait.ts";

const START_MS = 2 * MINUTE;
const END_MS = 30 * MINUTE;
const DESCRIPTION = "`ralph doctor --live` opened this to see whether CI starts, and will close it. Do not merge it.";

export async function openScratchPull(scratch: Scratch): Promise<Outcome> {
  const { repository, key, base, settings, signal } = scratch;
  // A label could hand it to Ralph, or to some other bot.
  const pr = { ...settings.pr, labels: [] };
  const request = {
    branch: doctorBranch(key),
    base: base.name,
    title: TITLE,
    description: DESCRIPTION,
    report: "",
    pr,
  };
  const { number, draft, url } = await despiteLag(() => openPull(repository, request), signal);
  scratch.pull = { number, draft, at: Date.now() };
  if (draft === pr.draft) return ok(`Opened a ${draft ? "draft " : ""}pull request: ${url}`);
  const text = "This repository has no draft pull requests, so Ralph's look ready for review from their first commit.";
  return warning(text, "Set `pr: { draft: false }` to accept that.");
}

/** Reads the checks of the scratch branch as the controller does, and judges them. */
async function readVerdict(scratch: Scratch) {
  const { repository, base, settings, head = "", pull, timeoutMs = Infinity } = scratch;
  const verifier = verifierFor(repository, () => Promise.resolve(base.name));
  const [checks, required] = await Promise.all([verifier.checks(head), verifier.required()]);
  const startDeadline = Math.min(settings.ci.startDeadline, within(scratch, START_MS).ms);
  const ci = { ...settings.ci, startDeadline, settle: Math.min(settings.ci.settle, timeoutMs / 2) };
  const verdict = verdictOf({ checks, ci, required, expected: [], since: pull?.at ?? 0, now: Date.now() });
  scratch.checks = sortChecks(checks, ci).counted;
  return { verdict, checks: scratch.checks, startDeadline };
}

export async function awaitCiStart(scratch: Scratch): Promise<Outcome> {
  scratch.onWait("CI to start");
  const reading = await poll(
    () => readVerdict(scratch),
    ({ verdict, checks }) => verdict.state !== "pending" || checks.some(({ state }) => state !== "skipped"),
    within(scratch, START_MS),
  ).catch((failure: unknown) => {
    if (!(failure instanceof PermanentError && /read (checks|commit statuses)/.test(failure.message))) throw failure;
  });
  if (!reading) {
    const fix = "A fine-grained token cannot. Unset GITHUB_TOKEN, run `gh auth login`, and run this again.";
    return error("Your own token may not read checks and statuses, so CI could not be watched.", fix);
  }
  const { checks, startDeadline } = reading;
  const [held] = checks.filter(({ state }) => state === "held");
  const [invalid] = checks.filter(({ run, rerunnable, state }) => run && !rerunnable && state === "failed");
  if (held) {
    const fix = "In the repository's Actions settings or environments, let it run for Ralph without an approval.";
    return error(`${held.name} waits for a person's approval, as it would on each of Ralph's commits.`, fix);
  }
  if (invalid) {
    const fix = "Fix the workflow, or let it and Ralph through the Actions policy.";
    return error(`GitHub would not run ${invalid.name}: ${invalid.url}`, fix);
  }
  const started = checks.filter(({ state }) => state !== "skipped");
  if (started.length > 0) return ok(`CI started by itself: ${few(namesOf(started))}.`);
  if (checks.length > 0 && scratch.pull?.draft) {
    const text = `CI skipped ${few(namesOf(checks))} on a draft, so Ralph would hear of failures late.`;
    return warning(text, "Set `pr: { draft: false }`, or let CI run for branches that start with ralph/.");
  }
  if (scratch.filteredOut) {
    const text = "All CI is filtered by path, and none started. A task that changes other files would end blocked.";
    return warning(text, "Let one quick workflow run on every pull request.");
  }
  const text = `No check ran on the pull request within ${formatDuration(startDeadline)}, and without one nothing is ever done.`;
  return error(text, "Let one workflow run on `pull_request` whatever the branch and the paths.");
}

export async function awaitCiEnd(scratch: Scratch): Promise<Outcome> {
  const limit = within(scratch, END_MS);
  scratch.onWait("CI to end");
  const { verdict, checks } = await poll(
    () => readVerdict(scratch),
    (read) => read.verdict.state !== "pending" && !read.checks.some(({ state }) => state === "pending"),
    limit,
  );
  const named = (state: string) => few(namesOf(checks.filter((check) => check.state === state)));
  if (verdict.state === "green" || (verdict.state === "pending" && verdict.until && named("passed")))
    return ok(`CI passed: ${named("passed")}.`);
  if (verdict.state === "red") {
    const text = `${few(namesOf(verdict.failed))} failed on a change that adds one text file: ${verdict.failed[0]?.url ?? "see the pull request"}`;
    return warning(
      text,
      `If it fails on ${scratch.base.name} too, fix that. If it is no test, list it in \`ci.ignore\`.`,
    );
  }
  if (verdict.state === "pending") {
    const text = `${named("pending") || "CI"} had not ended after ${formatDuration(limit.ms)}.`;
    return warning(text, "If it waits for a person, list it in `ci.human`. If it is slow, give a longer --timeout.");
  }
  if (verdict.cause !== "required") return skipped("No check ran.");
  const text = `${few(verdict.names)} must pass, and did not run on the pull request.`;
  return error(text, "Let it run on every pull request, or take it out of `ci.required` and the branch's rules.");
}
