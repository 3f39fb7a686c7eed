import { revertComment, revertText } from "../../messages/watch.ts";
import { revertAnswered } from "../../task/transitions/watch.ts";
import type { Watch } from "../../task/watch.ts";
import { MINUTE } from "../../time.ts";
import type { DecisionContext } from "../context.ts";
import { say } from "../say.ts";
import { perform, poll, type Step } from "../step.ts";
import { commitBefore } from "./base-history.ts";

/** How long GitHub is given to work out whether the revert conflicts. */
const MERGEABILITY_WITHIN = MINUTE;

/** A revert that exists, in whatever state, is never opened again. */
export function openRevert(context: DecisionContext, watch: Watch): Step {
  const { snapshot, settings, fact, now } = context;
  const at = watch.revert?.at ?? now;
  const tell = say("revert", revertComment);
  const pull = fact("revert");
  if (pull) {
    if (pull.state === "open" && pull.merge === "unknown" && now < at + MERGEABILITY_WITHIN) return poll;
    return [revertAnswered({ at, number: pull.number, conflicts: pull.merge === "conflict" || undefined }), tell];
  }
  if (snapshot.refused?.effect === "revert") return [revertAnswered({ at, refused: snapshot.refused.message }), tell];
  const commits = { commit: watch.commit, before: commitBefore(context, watch) };
  const revert = { ...commits, ...revertText(context, watch), signoff: settings.pr.signoff };
  return perform({ kind: "revert", revert, why: "The merge broke the base." });
}
