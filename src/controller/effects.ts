import type { Effect, Notification } from "../core/decide/effects.ts";
import type { Ports, Tracker } from "./ports.ts";

/** The other effects need the controller, or change what a pass remembers, so the pass carries them out itself. */
type PortEffect = Exclude<Effect, { kind: "start" | "publish" | "delegate" | "merge" | "wake" }>;

/** Makes the one call to a port that an effect stands for. `report` gives the report of the latest record. */
export function perform(effect: PortEffect, ports: Ports, report: () => string): Promise<void> {
  const { repo, runner, verifier, tracker } = ports;
  switch (effect.kind) {
    case "cancel":
      return runner.cancel(effect.run);
    case "openPullRequest":
      return repo.openPullRequest({ ...effect, report: report() });
    case "undraft":
      return repo.undraft(effect);
    case "reword":
      return repo.reword(effect);
    case "update":
      return repo.update(effect.head, effect.commit);
    case "dequeue":
      return repo.dequeue();
    case "revert":
      return repo.openRevert(effect.revert);
    case "cleanUp":
      return repo.cleanUp(effect.head);
    case "rerun":
      return verifier.rerun(effect.checks);
    case "addTriggerLabel":
      return tracker.addTriggerLabel();
    case "close":
      return tracker.close(effect.outcome);
    case "show":
      return tracker.show(report());
    case "mark":
      return tracker.mark(effect.status);
    case "say":
      return tracker.say(effect.note);
    case "acknowledge":
      return tracker.acknowledge(effect.message);
  }
}

/** The notifications that the tracker can send in one write, each with the function that sends them all once. */
export function sharedWrite(notifications: Notification[], tracker: Tracker, report: () => string) {
  const mark = notifications.find((one) => one.kind === "mark");
  const show = notifications.find((one) => one.kind === "show");
  const say = notifications.find((one) => one.kind === "say");
  let sending: Promise<void> | undefined;
  const send = async () =>
    (sending ??= tracker.update?.({ status: mark?.status, report: show && report(), note: say?.note }));
  return new Map<Effect | undefined, typeof send>(tracker.update && [mark, show, say].map((one) => [one, send]));
}
