import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { NEW, OLD, releaseFolder } from "../releases.ts";
import type { Json } from "../state/model.ts";
import { interpolate, interpolateAll, type Scope } from "./expressions.ts";
import type { Processes } from "./processes.ts";
import { standInFor, type StandInCall } from "./stand-ins.ts";

const SHELLS = { default: "bash -e {0}", bash: "bash --noprofile --norc -eo pipefail {0}", sh: "sh -e {0}" };
const COMMAND_FILES = ["OUTPUT", "ENV", "PATH", "STEP_SUMMARY", "STATE"];

/** One job's machine, as its steps see and change it. */
export interface Machine extends Omit<StandInCall, "inputs"> {
  dir: string;
  env: Record<string, string>;
  processes: Processes;
  summaries: string[];
}

/** Reads `name=value` lines and `name<<END` blocks. */
function readPairs(text: string) {
  const pairs: Record<string, string> = {};
  const lines = text.split("\n");
  while (lines.length > 0) {
    const [, name, sign, value] = /^([^=<]+)(=|<<)(.*)$/.exec(lines.shift()) ?? [];
    if (sign)
      pairs[name] =
        sign === "="
          ? value
          : lines
              .splice(0, lines.indexOf(value) + 1)
              .slice(0, -1)
              .join("\n");
  }
  return pairs;
}

function scriptCommand(step: Json, scope: Scope, { dir, log }: Machine) {
  const [script, file] = [interpolate(step.run, scope), join(dir, "temp", "step.sh")];
  const shell = SHELLS[step.shell ?? "default"] ?? step.shell;
  writeFileSync(file, script);
  const lines = script.trimEnd().split("\n");
  log.group(`Run ${lines[0]}`, ...lines.map((line) => `\x1b[36;1m${line}\x1b[0m`), `shell: /usr/bin/${shell}`);
  return { command: shell.split(" ").map((word) => (word === "{0}" ? file : word)), env: {} };
}

/**
 * A local action is run from the checkout. Ralph, under whatever name it is published, is this project's own bundle,
 * unless it is pinned to the old release.
 */
function actionCommand({ uses }: Json, inputs: Record<string, string>, scope: Scope, { workspace, run }: Machine) {
  const local = uses.startsWith("./");
  if (!local && !/ralph/i.test(uses) && !["work", "control"].includes(inputs.command))
    throw new Error(`Unable to resolve action ${uses}`);
  const release = uses.endsWith(`@${OLD}`) ? OLD : NEW;
  const folder = local ? join(workspace, uses) : releaseFolder(run.repo.hub.dir, release);
  if (!existsSync(join(folder, "action.yml")))
    throw new Error(`Can't find 'action.yml' under '${folder}'. Did you forget to run actions/checkout?`);
  const action = parse(readFileSync(join(folder, "action.yml"), "utf8"));
  const defaults = Object.entries<Json>(action.inputs ?? {}).map(([name, input]) => [
    name,
    interpolate(input.default, scope),
  ]);
  const env = [...defaults, ...Object.entries(inputs)].map(([name, value]) => [
    `INPUT_${name.replaceAll(" ", "_").toUpperCase()}`,
    value,
  ]);
  return { command: [process.execPath, join(folder, action.runs.main)], env: Object.fromEntries(env) };
}

/** Runs one step. Its outputs count even when it fails. */
export async function runStep(step: Json, scope: Scope, machine: Machine, cancelled: AbortSignal) {
  const { log, dir } = machine;
  const inputs = interpolateAll(step.with, scope);
  if (step.uses)
    log.group(`Run ${step.uses}`, "with:", ...Object.entries(inputs).map(([name, value]) => `  ${name}: ${value}`));
  const standIn = step.uses && standInFor(step.uses);
  if (standIn) return { code: 0, outputs: (await standIn({ ...machine, inputs })) ?? {} };

  const { command, env } = step.uses
    ? actionCommand(step, inputs, scope, machine)
    : scriptCommand(step, scope, machine);
  const files = Object.fromEntries(COMMAND_FILES.map((name) => [`GITHUB_${name}`, join(dir, "commands", name)]));
  for (const file of Object.values(files)) writeFileSync(file, "");
  const cwd = resolve(machine.workspace, interpolate(step["working-directory"], scope));
  const code = await machine.processes.run(command, {
    cwd,
    env: { ...machine.env, ...scope.env, ...env, ...files },
    cancelled,
  });
  const [outputs, exported, paths, summary] = Object.values(files).map((file) =>
    existsSync(file) ? readFileSync(file, "utf8") : "",
  );
  machine.env.PATH = [...paths.split("\n").filter(Boolean).reverse(), machine.env.PATH].join(":");
  machine.summaries.push(log.masked(summary));
  if (code !== 0 && step.run && !cancelled.aborted) log.annotate("error", `Process completed with exit code ${code}.`);
  return { code, outputs: readPairs(outputs), exported: readPairs(exported) };
}
