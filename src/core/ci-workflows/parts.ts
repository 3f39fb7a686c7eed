import { type ActionKind, commandRunBy, kindOfAction } from "./action-kinds.ts";
import { type CommandKind, kindOfCommand } from "./command-kinds.ts";
import { commandsOf, type ScriptCommand } from "./script.ts";
import type { CiStep } from "./steps.ts";

/** One thing that a job does: it uses an action, or runs one command of a script. */
export interface Part {
  step: CiStep;
  kind: CommandKind | ActionKind;
  command?: ScriptCommand;
}

export const isCheck = ({ kind }: Part): boolean => kind === "test" || kind === "lint" || kind === "build";

/** A composite action is taken apart, unless `keepsWhole` says that it is one tool. */
export function partsOf(steps: CiStep[], keepsWhole: (step: CiStep) => boolean = () => false): Part[] {
  return steps.flatMap((step): Part[] => {
    if (step.inner) return keepsWhole(step) ? [{ step, kind: "tool" }] : partsOf(step.inner, keepsWhole);
    const script = step.run ?? commandRunBy(step);
    if (script === undefined) return step.uses ? [{ step, kind: kindOfAction(step) }] : [];
    const isShell = !/^(?:pwsh|powershell|python|node|perl|ruby)/.test(step.shell ?? "");
    const commands = isShell ? commandsOf(script) : [{ text: script.trim(), after: [] }];
    const parts = commands
      .map((command): Part => ({ step, command, kind: kindOfCommand(command.text) }))
      .filter(({ kind }) => kind !== "print");
    return parts.some(({ kind }) => kind === "test") ? parts : parts.map((part) => byName(part, parts));
  });
}

/** Where a command says nothing of itself, its step's name may. */
function byName(part: Part, all: Part[]): Part {
  const name = part.step.name ?? "";
  if (part.kind === "build" && /^install\b/i.test(name)) return { ...part, kind: "prepare" };
  if (part.kind !== "other") return part;
  if (/deploy|publish|upload|release/i.test(name)) return { ...part, kind: "publish" };
  const isTest = part === all.at(-1) && /^(?:run(?:ning)? )?(?:[\w-]+ )?(?:and )?tests?\b/i.test(name);
  return isTest && !/^(?:set|prep|install|start|creat|build t)/i.test(name) ? { ...part, kind: "test" } : part;
}
