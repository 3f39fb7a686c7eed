import { flagsOf } from "../guards/flags.ts";
import type { Comparison } from "../model/change.ts";
import { because } from "../report/reasons.ts";
import type { Case } from "./case.ts";
import { specOf } from "./items.ts";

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
