import { digestOf } from "../core/ci-logs/digest.ts";
import { createLogReader } from "../core/ci-logs/log-reader.ts";
import type { Gate } from "../core/formats/order.ts";
import type { Result } from "../core/formats/result.ts";
import { hashText } from "../core/text/hash.ts";
import { formatDuration } from "../core/time.ts";
import { CANCELLED, IterationError } from "./errors.ts";
import type { Job, Workspace } from "./job.ts";
import type { Journal } from "./journal.ts";
import { run, throughShell } from "./process/run.ts";

/** `fingerprint` is the same whenever this command fails in this way. */
export type GateOutcome = Result["gates"][number] & { fingerprint: string };

/** Whether a change to these paths calls for the gate. */
export function touches({ pathPrefix }: Pick<Gate, "pathPrefix">, paths: string[]): boolean {
  const prefix = pathPrefix.trim().replace(/^(?:\.?\/|\.$)/, "");
  return paths.some((path) => path.startsWith(prefix));
}

/** Runs one of the user's commands, and digests its output if it fails. Throws `IterationError` when it is cancelled. */
export async function runCommand(
  { command, timeoutMs }: Omit<Gate, "pathPrefix">,
  workspace: Workspace,
  { lingerUntil, listen }: { lingerUntil?: AbortSignal; listen?: (chunk: Buffer) => void },
): Promise<{ passed: boolean; timedOut: boolean; output: string; fingerprint: string }> {
  const log = workspace.stream();
  const reader = createLogReader();
  const digested = workspace.secrets.filter((text) => reader.write(text));
  const write = (chunk: Buffer) => {
    log.write(chunk);
    digested.write(chunk);
    listen?.(chunk);
  };
  const { dir, env, host } = workspace;
  // With one pipe for both, errors stay beside the output that they belong to.
  const argv = throughShell(`exec 2>&1\n${command}`);
  const exit = await run({ argv, dir, env, timeoutMs, signal: host.signal, stdout: write, stderr: write, lingerUntil });
  log.end();
  if (exit.stopped === "cancelled") throw new IterationError("cancelled", CANCELLED);
  if (exit.code === 0 && !exit.stopped) return { passed: true, timedOut: false, output: "", fingerprint: "" };

  digested.end();
  const { text, fingerprint } = digestOf([{ name: command, cancelled: false, findings: reader.end() }]);
  return { passed: false, timedOut: exit.stopped !== undefined, output: text, fingerprint };
}

export async function runGate(
  gate: Omit<Gate, "pathPrefix">,
  workspace: Workspace,
  lingerUntil?: AbortSignal,
): Promise<GateOutcome> {
  const { passed, timedOut, output, fingerprint } = await runCommand(gate, workspace, { lingerUntil });
  const late = timedOut ? `It was stopped at its time limit of ${formatDuration(gate.timeoutMs)}.\n` : "";
  return {
    command: gate.command,
    passed,
    output: late + output,
    fingerprint: hashText(gate.command + late + fingerprint),
  };
}

export function runSetup(job: Job): Promise<GateOutcome> {
  const { setup: command, timeoutMs } = job.order;
  job.host.onPhase?.("setup", command);
  job.say(`$ ${command}`);
  // It may start a database for the agent and the gates.
  return runGate({ command, timeoutMs }, job, job.over.signal);
}

/** A `setup` that the agent had to fix, then the gates that the change calls for, up to the first new failure. */
export async function runGates(job: Job, journal: Journal, paths: string[]): Promise<Result["gates"]> {
  const known = journal.baselineFailures ?? job.order.baselineFailures ?? [];
  const outcomes: Result["gates"] = [];
  const goesOn = ({ fingerprint, ...outcome }: GateOutcome) => {
    const asAtBaseline = known.includes(fingerprint);
    outcomes.push({ ...outcome, ...(asAtBaseline && { asAtBaseline }) });
    return outcome.passed || asAtBaseline;
  };
  if (journal.setupFailed && !goesOn(await runSetup(job))) return outcomes;
  for (const gate of job.order.gates.filter((one) => touches(one, paths))) {
    if (outcomes.some(({ command }) => command === gate.command)) continue;
    if (!goesOn(await runAndLog("gate", gate, job))) break;
  }
  return outcomes;
}

/** The gates that fail before the agent has done anything. */
export async function failingAtBaseline(gates: Gate[], workspace: Workspace): Promise<GateOutcome[]> {
  const outcomes: GateOutcome[] = [];
  for (const gate of gates) outcomes.push(await runAndLog("baseline", gate, workspace));
  return outcomes.filter(({ passed }) => !passed);
}

async function runAndLog(phase: "gate" | "baseline", gate: Gate, workspace: Workspace): Promise<GateOutcome> {
  workspace.host.onPhase?.(phase, gate.command);
  workspace.say(`$ ${gate.command}`);
  const outcome = await runGate(gate, workspace);
  workspace.say(`The gate ${outcome.passed ? "passed" : "failed"}${phase === "baseline" ? " before any change" : ""}.`);
  return outcome;
}
