import { isCheck, type Part } from "../../core/ci-workflows/parts.ts";
import { actionOf } from "../../core/ci-workflows/workflow.ts";
import { isDispensable, pickValues, whyNotPortable } from "./portable.ts";

/** Something of CI's that the worker does not get. */
export interface LeftOut {
  what: string;
  /** The rest of a sentence that starts with "It". */
  why: string;
  /** The checks after it may fail without it. */
  isNeeded?: boolean;
  /** It says which version of a tool to install. */
  isVersion?: boolean;
}

export function nameOf({ step, command }: Part): string {
  if (!command) return step.inner ? (step.uses ?? "") : actionOf(step);
  return `\`${firstLineOf(step.runs === false ? (step.run ?? command.text) : command.text)}\``;
}

export function firstLineOf(script: string): string {
  const [first = "", ...more] = script
    .trim()
    .split("\n")
    .filter((line) => !line.trim().startsWith("#"));
  return first.slice(0, 70).trim() + (more.length > 0 || first.length > 70 ? " …" : "");
}

/** Why a part of a job is never carried over, wherever in the job it stands. */
export function whyLeftOut(part: Part): Omit<LeftOut, "what"> | undefined {
  const { step, kind, command } = part;
  if (step.runs === false)
    return {
      why: `${step.if ? `needs \`${firstLineOf(step.if)}\`, which` : "has an `if:` that"} is false for the event and the matrix entry that Ralph took`,
    };
  if (kind === "publish") return { why: "deploys, publishes or uploads" };
  if (kind === "cache") return { why: "is a cache, which the agent must not write to" };
  if (kind === "aside") return { why: "is an action, and a gate must be a command" };
  if (kind === "checkout") {
    const isElsewhere = !/^\.?\/?$/.test(step.with.path ?? "");
    return isElsewhere
      ? { why: `fills ${step.with.path}, where the worker has no checkout`, isNeeded: true }
      : undefined;
  }
  const needed = pickValues(
    { ...step.with, ...step.env },
    (name, value) => !isDispensable(name, value) && value.includes("secrets."),
  );
  if (!command && kind === "other")
    return { why: whyNotPortable(needed) ?? "is not known to only install something", isNeeded: true };
  if (!command || isCheck(part) || kind === "install") return undefined;
  if (step.runs === undefined && kind !== "tool") return { why: `runs only if \`${step.if?.trim()}\`` };
  const why = whyNotPortable([needed, command.text.includes("secrets.") && command]);
  if (why) return { why, isNeeded: true };
  const isServer =
    kind !== "tool" && /[^&]&\s*$/m.test(command.text) && !/test|mock|stub|fake|emulat/.test(command.text);
  return isServer ? { why: "starts a server, which would not see the agent's changes", isNeeded: true } : undefined;
}

/** Why a check that passes in CI would not be a fair gate. */
export function whyUnfit({ step, command, kind }: Part): string | undefined {
  const text = command?.text ?? "";
  if (kind === "other" && text.includes("\n")) return "is not known to check anything";
  if (step.mayFail || /\|\| *(?:true|:|exit 0|echo)/.test(text)) return "may fail in CI too";
  if (step.runs === undefined && !/\b(?:needs|steps)\./.test(step.if ?? "needs."))
    return `runs only if \`${step.if?.trim()}\``;
  if (/\bgit (?:diff|status)|origin\/|HEAD[~^]|\baffected\b|commitlint/.test(text))
    return "compares commits, and the agent's work is not one yet";
  if (/docker[ -]compose .*\b(?:run|exec)\b|docker exec/.test(text))
    return "runs in an image that may predate the agent's changes";
  if (kind !== "test" && step.run?.includes("git diff")) return "changes files";
  if (/\s--(?:fix|write)(?![\w=-])|[:-]fix\b|(?:format|fmt).* -[iw]\b/.test(text)) return "changes files";
  return /\baudit\b|outdated|vulncheck/.test(text) ? "depends on more than the code" : undefined;
}
