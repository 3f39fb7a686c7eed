import { flagsOf } from "../../guards/flags/flags.ts";
import type { Comparison } from "../../formats/change.ts";
import { because } from "../../messages/reasons.ts";
import type { Case } from "../context.ts";
import { specOf } from "../results/items.ts";

/** Looks over the whole change for what a person must see, and returns that change. */
export function noteFlags(c: Case): Comparison {
  const whole = c.fact("compare", c.branch.base.head, c.tip);
  const unproven = c.ledger.items.filter((item) => item.unproven);
  c.dossier.flags = [
    ...flagsOf(whole.files),
    ...(whole.truncated ? [{ path: "", text: because.tooManyFiles }] : []),
    ...unproven.map(({ id }) => ({ path: "", text: because.unproven(specOf(c, id)) })),
  ];
  return whole;
}
