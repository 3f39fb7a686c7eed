import { mkdtempSync } from "node:fs";
import type { Proof } from "../core/formats/proof.ts";
import type { Settings } from "../core/settings/settings.ts";
import { messageOf } from "../worker/errors.ts";
import type { WorkOptions } from "../worker/options.ts";
import { prove } from "../worker/proof/prove.ts";
import { Clones, homeFor } from "./clones/clones.ts";
import { findPackages } from "./clones/packages.ts";
import type { Checkout } from "./git/checkout.ts";

/** Proves a change in a private clone, which a task that runs meanwhile does not share. Undefined when interrupted. */
export async function proveInClone(
  checkout: Checkout,
  { proof, setup, env, iterationTimeout }: Settings,
  change: { base: string; head: string; command: string },
  options: Pick<WorkOptions, "signal" | "onPhase">,
): Promise<Proof | undefined> {
  const job = { ...change, tests: proof.tests, timeoutMs: proof.timeout, setup, env, totalMs: iterationTimeout };
  let clones: Clones | undefined;
  try {
    const packages = await findPackages(checkout.root, { hasSetup: Boolean(setup) });
    const own = (clones = new Clones(checkout, packages, mkdtempSync(`${homeFor(checkout.root)}-proof-`)));
    return await own.use("proof", change.head, (dir) => prove(job, { ...own.workOptions(dir), ...options }));
  } catch (error) {
    return options.signal?.aborted ? undefined : { outcome: "inconclusive", summary: messageOf(error), runs: [] };
  } finally {
    await clones?.clear();
  }
}
