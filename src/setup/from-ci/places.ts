import { isCheck, type Part } from "../../core/ci-workflows/parts.ts";
import { whyLeftOut } from "./left-out.ts";

/** Where a part of a job goes. A build can be a gate, and also prepare what follows it. */
export interface Placed {
  part: Part;
  prepares?: "toolchain" | "setup";
  isGate?: boolean;
  /** It comes after the tests, which therefore do not need it. */
  isLate?: boolean;
}

/** The worker runs the toolchain, then `setup`, then the gates. To keep CI's order, what precedes a part goes with it. */
export function placeParts(parts: Part[], needsWorkflow: (part: Part) => boolean): Placed[] {
  const isLive = (part: Part) => !whyLeftOut(part) && part.kind !== "checkout";
  const lastOf = (wanted: (part: Part, index: number) => boolean, end = parts.length) =>
    parts.findLastIndex((part, index) => index < end && isLive(part) && wanted(part, index));
  const firstCheck = parts.findIndex((part) => isLive(part) && isCheck(part));
  const end = [lastOf(({ kind }) => kind === "test"), lastOf(isCheck), parts.length].find((index) => index >= 0) ?? 0;
  // Among the checks, a command that is not known is most likely another.
  const isGate = (part: Part, index: number) =>
    isCheck(part) || (part.kind === "other" && firstCheck >= 0 && index > firstCheck);
  const lastSetup = lastOf((part, index) => !isGate(part, index), end);
  const lastTool = lastOf((part, index) => part.kind === "tool" || (!isGate(part, index) && needsWorkflow(part)), end);

  return parts.map((part, index) => {
    if (!isLive(part)) return { part };
    if (index > end && !isCheck(part)) return { part, isLate: true };
    const isTool = index <= lastTool || (part.step === parts[lastTool]?.step && isCarriedWhole(part, parts));
    const place = isTool ? "toolchain" : index <= lastSetup ? "setup" : undefined;
    const checks = isGate(part, index);
    return { part, isGate: checks, prepares: checks && part.kind !== "build" ? undefined : place };
  });
}

/** A script that holds no check, and nothing to leave out, goes into the toolchain as it stands. */
export const isCarriedWhole = ({ step }: Part, parts: Part[]): boolean =>
  parts.every((other) => other.step !== step || (!isCheck(other) && !whyLeftOut(other)));
