import fc from "fast-check";
import { extras } from "./extras.ts";
import { play, type Options } from "./history.ts";
import { clashingScripts, scripts, type Script } from "./script.ts";

export interface Violation {
  seed: number;
  script: Script;
  error: Error;
}

interface Search extends Options {
  runs: number;
  seed: number;
  /** Plays only histories of tasks that are green alone and red together. */
  clashing?: boolean;
  /** Leaves out the extras, so that a seed gives its script alone. */
  plain?: boolean;
  /** Passes over the other scripts. */
  only?(script: Script): boolean;
}

/** Plays the histories of `runs` seeds from `seed` up, as far as the first that breaks a promise. */
export async function simulate({ runs, seed: first, safeguards, clashing, plain, only = () => true }: Search) {
  const tally: Record<string, number> = {};
  const count = (name: string, amount = 1) => (tally[name] = (tally[name] ?? 0) + amount);
  for (let seed = first; seed < first + runs; seed++) {
    const [script] = fc.sample(clashing ? clashingScripts : scripts, { seed, numRuns: 1, unbiased: true });
    if (!only(script!)) continue;
    if (!plain) script!.extras = fc.sample(extras, { seed: -seed, numRuns: 1, unbiased: true })[0];
    try {
      const { calls, struck, endings } = await play(script!, { safeguards });
      count("histories");
      count("calls", calls);
      for (const [fault, times] of Object.entries(struck)) count(fault, times);
      for (const ending of endings) count(ending);
    } catch (error) {
      return { tally, violation: { seed, script: script!, error: error as Error } };
    }
  }
  return { tally };
}

const firstLine = ({ message }: Error) => message.split("\n", 1)[0];

/** The simplest script that fast-check finds to break the same promise. */
export async function shrunk(violation: Violation, { safeguards }: Options): Promise<Script> {
  const holds = (script: Script) =>
    play({ ...script, extras: violation.script.extras }, { safeguards }).then(
      () => true,
      (error) => firstLine(error) !== firstLine(violation.error),
    );
  const { counterexample } = await fc.check(
    fc.asyncProperty(violation.script.clashing ? clashingScripts : scripts, holds),
    {
      seed: violation.seed,
      numRuns: 1,
      unbiased: true,
      interruptAfterTimeLimit: 20_000,
    },
  );
  return { ...violation.script, ...counterexample?.[0] };
}
