import { EXPRESSION, expressionsIn } from "../../core/ci-workflows/expressions.ts";
import type { ScriptCommand } from "../../core/ci-workflows/script.ts";
import type { CiStep } from "../../core/ci-workflows/steps.ts";
import { shellQuote } from "../shell.ts";
import { isDispensable, pickValues, whyNotPortable } from "./portable.ts";

/** What `/bin/sh`, which runs `setup` and the gates, would read differently from CI's bash. */
const NEEDS_BASH = /\n|\bsource |\[\[|<\(|&>|\$'|\$\{\w+[/,^]|\{[\w./*-]+,/;
const EVERYWHERE =
  /^(?:HOME|PATH|PWD|USER|CI|TMPDIR|GOPATH|GOROOT|JAVA_HOME\w*|ANDROID_HOME|CONDA_PREFIX|VIRTUAL_ENV|GITHUB_WORKSPACE|\w*_PATH)$/;

/** What the worker has, besides the commands. */
export interface Surroundings {
  /** The names of the variables that it passes on. */
  variables: string[];
  /** The variables of CI's job that it does not have. */
  missing: Record<string, string>;
  stepIds: string[];
}

export interface ShellCommand {
  command: string;
  /** Variables that it needs, and whose values only a workflow can give. */
  env: Record<string, string>;
  /** Why it may not work as it does in CI. */
  doubt?: string;
  /** False when the command itself, and not just its environment, needs a workflow around it. */
  isRunnable: boolean;
}

const IN_SHELL: Record<string, string> = {
  "github.workspace": "$GITHUB_WORKSPACE",
  "github.sha": "$(git rev-parse HEAD)",
};

const toShell = (text: string): string =>
  text.replace(EXPRESSION, (whole, inner: string) =>
    /^env\.\w+$/.test(inner) ? `\${${inner.slice(4)}}` : (IN_SHELL[inner] ?? whole),
  );

function assignment([name, value]: [string, string]): string {
  if (!value.includes("${{")) return `${name}=${shellQuote(value)}`;
  return `${name}="${toShell(value.replace(/["`\\]|\$(?!\{\{)/g, "\\$&"))}"`;
}

/** One of CI's commands as a line for the settings, with its folder, its variables and its shell. */
export function shellCommand(step: CiStep, { text, after }: ScriptCommand, worker: Surroundings): ShellCommand {
  const all = pickValues(
    { ...worker.missing, ...step.env },
    (name, value) => /^[a-z_]\w*$/i.test(name) && !isDispensable(name, value),
  );
  const inline = pickValues(all, (_, value) => !toShell(value).includes("${{"));
  // A name in lower case is only for the job's own scripts.
  const rest = pickValues(all, (name) => !(name in inline) && (/[A-Z]/.test(name) || text.includes(name)));
  const script = inShell(
    step,
    toShell([...after, after.length > 0 && text.includes("||") ? `(${text})` : text].join(" && ")),
  );
  const assignments = Object.entries(inline).map(assignment).join(" ");
  const isPlain = !/[$|&(]/.test(script);
  const directory = toShell(step.directory);
  const line = [
    directory && `cd ${directory.includes("$") ? `"${directory}"` : shellQuote(directory)}`,
    !isPlain && assignments && `export ${assignments}`,
    isPlain && assignments ? `${assignments} ${script}` : script,
  ]
    .filter(Boolean)
    .join(" && ");
  const command = line.includes("GITHUB_WORKSPACE") ? `export GITHUB_WORKSPACE="$PWD" && ${line}` : line;
  const problem = whyNotRunnable(command, step, [...worker.variables, ...Object.keys(all)]);
  return {
    command,
    env: pickValues(rest, (_, value) => !whyNotPortable(value, worker.stepIds)),
    doubt: problem ?? whyNotPortable(rest, worker.stepIds),
    isRunnable: !problem,
  };
}

function inShell({ shell = "", run = "" }: CiStep, script: string): string {
  const quoted = shellQuote(script);
  if (shell === "pwsh") return `pwsh -Command ${quoted}`;
  if (/sh(?: -\S+| pipefail)* \{0\}$/.test(shell) && !/^bash(?: -e)? \{0\}$/.test(shell))
    return shell.replace("{0}", () => `-c ${quoted}`);
  if (/[^|]\|[^|]/.test(script) && (shell === "bash" || run.includes("pipefail")))
    return `bash -eo pipefail -c ${quoted}`;
  return NEEDS_BASH.test(script) ? `${shell === "sh" ? "sh" : "bash"} -ec ${quoted}` : script;
}

function whyNotRunnable(command: string, { shell = "sh" }: CiStep, variables: string[]): string | undefined {
  if (!/sh\b/.test(shell)) return `is a ${shell} script`;
  const [expression] = expressionsIn(command);
  if (expression) return whyNotPortable(command) ?? `needs \`${expression}\`, which only a workflow knows`;
  const unset = [...command.matchAll(/\$\{?([A-Z][A-Z\d_]+)\b(?!:?[-=+])/g)]
    .map(([, name = ""]) => name)
    .find(
      (name) =>
        !variables.includes(name) &&
        !(EVERYWHERE.test(name) && !name.endsWith("EVENT_PATH")) &&
        !command.includes(`${name}=`),
    );
  return unset && `needs $${unset}, which the worker does not pass on`;
}

/** Commands that run one after the other, each from the repository's root. */
export const inSequence = (commands: string[]): string =>
  commands.map((one) => (commands.length > 1 && /&&|\|\||&$/.test(one) ? `(${one})` : one)).join(" && ");
