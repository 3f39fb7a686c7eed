import type { Settings } from "../../core/settings/settings.ts";
import { touches } from "../../worker/gates.ts";

export type Gate = Settings["gates"][number];

interface Changes {
  /** Paths that the task has changed. */
  inAll: string[];
  /** Paths changed since the commit that was judged last, and the gates that passed there. */
  sinceLast: string[];
  passedLast: (gate: Gate) => boolean;
}

/**
 * The gates whose folders the task has changed judge it, and one that passed is not run again until its folder changes.
 * A change outside all their folders could affect any of them, so then they all run.
 */
export function planGates(gates: Gate[], { inAll, sinceLast, passedLast }: Changes): { gate: Gate; run: boolean }[] {
  const touched = gates.filter((gate) => touches(gate, inAll));
  const judges = touched.length ? touched : gates;
  const contained = sinceLast.every((path) => judges.some((gate) => touches(gate, [path])));
  return judges.map((gate) => ({ gate, run: !contained || touches(gate, sinceLast) || !passedLast(gate) }));
}
