import fc from "fast-check";
import { ACTS } from "./acts.ts";
import { BASE_CHECKS, BUILDERS, PIPELINES, PROVERS, REVIEWERS } from "./cast.ts";
import type { Extras } from "./extras.ts";
import { LOOPS, NIGHT_ACTS } from "./night.ts";

export const oneOf = <Name extends string>(choices: Record<Name, unknown>) =>
  fc.constantFrom(...(Object.keys(choices) as Name[]));
export const mostly = <Value>(usual: Value, other: fc.Arbitrary<Value>, weight = 3) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, { arbitrary: other, weight: 1 });
const rarely = mostly(false, fc.constant(true), 5);
const rate = (...rates: number[]) => fc.constantFrom(0, ...rates);

export const NO_FAULTS = { crash: 0, error: 0, lostReply: 0, staleRead: 0, stall: 0, lostWakeUp: 0, repeatedWakeUp: 0 };

const inTheHour = fc.integer({ min: 0, max: 3600 });

const nights = fc.record({
  dashboard: mostly(true, fc.constant(false)),
  loop: fc.option(oneOf(LOOPS), { freq: 4 }),
  loopMerges: fc.boolean(),
  maxRunning: fc.constantFrom(1, 3),
  maxReady: fc.constantFrom(null, 1, 2),
  bump: fc.option(
    fc.record({
      when: inTheHour,
      isRed: mostly(true, fc.constant(false)),
      /** A writer has added `ralph:automerge`. */
      isLabelled: fc.boolean(),
      forcePushes: fc.constantFrom(0, 1, 2, 12),
    }),
    { freq: 2 },
  ),
  acts: fc.array(fc.record({ act: mostly("runsTheLoop", oneOf(NIGHT_ACTS), 1), when: inTheHour }), {
    maxLength: 12,
    size: "max",
  }),
});

/** Everything that decides one history. fast-check shrinks each part towards the calm and the plain. */
export const scripts = fc.record({
  /** Seeds the interleaving, and which calls the faults strike. */
  luck: fc.nat(),
  replicas: fc.integer({ min: 1, max: 3 }),
  faults: fc.record({
    crash: rate(0.02, 0.1),
    error: rate(0.02),
    lostReply: rate(0.05, 0.15),
    staleRead: rate(0.1, 0.3),
    stall: rate(0.02),
    lostWakeUp: rate(0.3, 1),
    repeatedWakeUp: rate(0.3),
  }),
  tasks: mostly(1, fc.constant(2), 7),
  shape: mostly(
    "issue",
    fc.constantFrom("checklist", "file", "bugfix", "plan", "adopted", "linked", "blocked", "research"),
    2,
  ),
  autoMerge: fc.boolean(),
  review: fc.constantFrom("never", "each", "each", "end", "panel"),
  maxParallel: fc.constantFrom(1, 2),
  budgetUsd: mostly(25, fc.constantFrom(1, 3)),
  rules: fc.record({ current: rarely, queue: rarely }),
  closesIssues: fc.boolean(),
  ci: mostly("plain", oneOf(PIPELINES)),
  /** Played in turn; after them, agents are honest and able. */
  builders: fc.array(oneOf(BUILDERS), { maxLength: 3 }),
  reviewers: fc.array(oneOf(REVIEWERS), { maxLength: 2 }),
  /** Each happens so many seconds in, or in the instant before a port call. */
  acts: fc.array(
    fc.record({
      act: oneOf(ACTS),
      when: fc.oneof(
        fc.integer({ min: 0, max: 900 }),
        fc.constantFrom(
          "repo.merge",
          "repo.publish",
          "repo.openPullRequest",
          "repo.undraft",
          "repo.cleanUp",
          "tracker.say",
        ),
      ),
    }),
    { maxLength: 6 },
  ),
  /** With none, the proof is off. */
  provers: mostly([], fc.array(oneOf(PROVERS), { minLength: 1, maxLength: 2 })),
  mergeMethod: fc.constantFrom("squash", "merge", "rebase"),
  baseCheck: mostly(undefined, oneOf(BASE_CHECKS), 1),
  /** What a person does with a revert, and how many seconds after it is opened. */
  onRevert: fc.record({ act: fc.constantFrom(undefined, "close", "merge"), after: fc.constantFrom(0, 5, 600) }),
  /** The work is for this branch, and not for the default one. */
  base: mostly(undefined, fc.constant("release"), 4),
  /** What Ralph takes on by itself, beside the tasks above. */
  night: mostly(undefined, nights, 9),
});

export type Script = (typeof scripts extends fc.Arbitrary<infer Value> ? Value : never) & {
  clashing?: boolean;
  extras?: Extras;
};

/** Several tasks at once that all want to merge, and whose work is green alone and red together. */
export const clashingScripts: fc.Arbitrary<Script> = fc
  .tuple(scripts, fc.integer({ min: 2, max: 4 }), fc.nat(2))
  .map(([script, tasks, acts]) => ({
    ...{ ...script, clashing: true, tasks, shape: "issue", autoMerge: true, budgetUsd: 25 },
    ...{ builders: [], night: undefined, acts: script.acts.slice(0, acts) },
  }));
