import { type Failure, MAX_RESULT_TEXT } from "../../core/formats/result.ts";
import type { Job } from "../job.ts";
import { type Command, type Exit, run, throughShell } from "../process/run.ts";
import { Tail } from "../process/tail.ts";
import { type AgentOutcome, howItEnded, stoppedFailure } from "./outcome.ts";

export const ERROR_TAIL_BYTES = 2_000;

/** What is the same however an agent is run. */
export type Launch = Pick<Command, "dir" | "env" | "input" | "timeoutMs" | "signal" | "ownsDir">;

/** The user's own agent. It may well be silent until it is done, so only time bounds it. */
export async function runCommand(command: string, launch: Launch, job: Job): Promise<AgentOutcome> {
  const [message, errors] = [new Tail(MAX_RESULT_TEXT), new Tail(ERROR_TAIL_BYTES)];
  const [out, err] = [job.stream(), job.stream()];
  const exit = await run({
    ...launch,
    argv: throughShell(command),
    stdout: (chunk) => [message, out].forEach((sink) => sink.write(chunk)),
    stderr: (chunk) => [errors, err].forEach((sink) => sink.write(chunk)),
  });
  out.end();
  err.end();
  const text = message.text().trim();
  const failure = stoppedFailure(exit, launch.timeoutMs) ?? exitFailure(exit, command, text, errors.text().trim());
  return { message: text, usage: {}, failure };
}

function exitFailure(exit: Exit, command: string, message: string, errors: string): Failure | undefined {
  if (exit.code === 0) return undefined;
  const said = errors && `\n\n${errors}`;
  // The shell's codes for a program that is missing or not executable. A script passes them on for its own commands.
  const program = command.trim().split(/\s/, 1)[0] ?? "";
  const unstarted = (exit.code === 126 || exit.code === 127) && !message && errors.includes(`: ${program}: `);
  if (unstarted)
    return { kind: "setup", message: `The agent's command could not be started. Check \`agent.command\`.${said}` };
  return { kind: "crash", message: `The agent ${howItEnded(exit)}.${said}` };
}
