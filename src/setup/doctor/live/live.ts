import { PermanentError } from "../../../core/errors.ts";
import { recordRef } from "../../../core/formats/order.ts";
import { plural } from "../../../core/messages/format.ts";
import { SECOND } from "../../../core/time.ts";
import { readRef } from "../../../github/git/refs.ts";
import { errorMessage } from "../../../github/http/errors.ts";
import { tokenProblem } from "../../../github/token.ts";
import { keysLeft, removeScratch } from "./clean-up.ts";
import { error, ok, REPORT_IT, skipped, warning, type Line, type Outcome } from "./line.ts";
import { awaitCiEnd, awaitCiStart, openScratchPull } from "./pull-request.ts";
import { raceForRecord, swapBranch } from "./refs.ts";
import { randomHex, type LiveOptions, type Scratch } from "./scratch.ts";
import { awaitControlJob, awaitWakeUps } from "./wake.ts";
import * as worker from "./worker.ts";

type Check = [name: string, run: (scratch: Scratch) => Outcome | Promise<Outcome>, needs?: string];

/** In order. The pull request is opened early, so that CI runs beside the worker. */
const CHECKS: Check[] = [
  ["ref-race", raceForRecord],
  ["compare-and-swap", swapBranch],
  ["dispatch", worker.dispatchWorker, "ref-race"],
  ["pull-request", openScratchPull, "compare-and-swap"],
  ["runner", worker.awaitWorker, "dispatch"],
  ["toolchain", worker.judgeToolchain, "runner"],
  ["order", worker.judgeOrder, "toolchain"],
  ["artifact", worker.judgeArtifact, "order"],
  ["setup", worker.judgeSetup, "artifact"],
  ["gates", worker.judgeGates, "setup"],
  ["ci-starts", awaitCiStart, "pull-request"],
  ["ci-passes", awaitCiEnd, "ci-starts"],
  ["wake", awaitWakeUps, "ref-race"],
  ["controller", awaitControlJob, "ref-race"],
];

/** Tries what Ralph assumes of GitHub, with the controller's own code. Whatever happens, it ends by cleaning up. */
export async function tryLive(options: LiveOptions, report: (line: Line) => void): Promise<void> {
  const { signal } = options;
  async function attempt(check: string, run: () => Outcome | Promise<Outcome>): Promise<Outcome> {
    const began = Date.now();
    const outcome = await Promise.resolve()
      .then(run)
      .catch((failure: unknown) => (signal.aborted ? INTERRUPTED : outcomeOf(failure)));
    report({ check, ...outcome, seconds: Math.round((Date.now() - began) / SECOND) });
    return outcome;
  }

  const { level } = await attempt("token", () => tryToken(options));
  if (level !== "ok") return;
  const repository = options.ralph.repository(options.repo);
  const base = await repository.defaultBranch();
  const { settings, problems } = await repository.settings(base.head);
  const invalid = problems[0] && error(problems[0], `Fix that on ${base.name}. Until then every task is blocked.`);
  await attempt("settings", () => invalid || ok(`The settings on ${base.name} are valid.`));
  if (invalid) return;

  const scratch: Scratch = { ...options, key: `doctor-${randomHex()}`, repository, base, settings };
  const earlier = await removeEarlier(scratch);
  /** By check: the one whose failure keeps those that need it from being tried. */
  const blockers = new Map<string | undefined, string>();
  for (const [name, run, needs] of CHECKS) {
    const blocker = blockers.get(needs);
    const untried = signal.aborted ? INTERRUPTED : blocker && skipped(`Not tried, since ${blocker} failed.`);
    const { level } = await attempt(name, () => untried || run(scratch));
    if (blocker || level === "error") blockers.set(name, blocker ?? name);
  }
  await attempt("clean-up", () => cleanUp(scratch, earlier));
}

const INTERRUPTED = skipped("Interrupted.");

/** The controller's own errors end with their fix. */
function outcomeOf(failure: unknown): Outcome {
  const [, text, fix] = (failure instanceof PermanentError && /^(.*\.) ([A-Z].*)$/s.exec(failure.message)) || [];
  if (text && fix) return error(text, fix);
  return error(`${errorMessage(failure)}.`, `Run this again. If it happens again: ${REPORT_IT}`);
}

async function tryToken({ user, ralph, repo, tokenName }: LiveOptions): Promise<Outcome> {
  // The user's token cleans up, so nothing is made unless it can.
  const problem =
    (await tokenProblem(user.repository(repo), "GITHUB_TOKEN")) ??
    (tokenName === "GITHUB_TOKEN" ? undefined : await tokenProblem(ralph.repository(repo), tokenName));
  if (problem) return error(problem.text, problem.fix);
  const who = { App: "the App", RALPH_TOKEN: "RALPH_TOKEN", GITHUB_TOKEN: "your own token" }[tokenName];
  return ok(`Acting with ${who}, which may write to ${repo}.`);
}

/** What runs that were killed have left. */
async function removeEarlier({ user, repo }: Scratch) {
  const repository = user.repository(repo);
  const keys = await keysLeft(repository);
  const left: string[] = [];
  for (const key of keys) left.push(...(await removeScratch(repository, { key })));
  return { count: keys.length, left };
}

async function cleanUp(scratch: Scratch, earlier: { count: number; left: string[] }): Promise<Outcome> {
  const { user, repo, key, run, pull, recorded, signal } = scratch;
  const repository = user.repository(repo);
  scratch.onWait("the clean-up");
  const mayBeRemoved = recorded && !signal.aborted;
  const wasRemoved = mayBeRemoved && !(await readRef(repository, recordRef(key, 1)).catch(() => "unknown"));
  const own = await removeScratch(repository, { key, runId: run?.location.id, pull: pull?.number });
  const left = [...earlier.left, ...own];
  if (left.length > 0)
    return error(
      `Left behind: ${left.join("; ")}.`,
      "Remove that yourself. If a rule protects it, leave ralph/ out of that rule.",
    );
  if (wasRemoved)
    return warning(
      "Another live run removed this one's work, which may explain a failure above.",
      "Run one at a time.",
    );
  const also = earlier.count > 0 ? `, and that of ${plural(earlier.count, "earlier run")}` : "";
  return ok(`Removed the scratch work${also}.${pull ? " GitHub keeps the closed pull request and the logs." : ""}`);
}
