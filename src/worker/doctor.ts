import type { Result } from "../core/formats/result.ts";
import { failingAtBaseline } from "./gates.ts";
import { isModelKey } from "./environment.ts";
import { workspaceOf, type Job } from "./job.ts";
import { setUp } from "./prepare.ts";
import { blankResult } from "./result.ts";

/** For `ralph doctor --live`: `setup` and every gate, with no agent and no model key. The result lists the gates that fail. */
export async function runWithoutAgent(job: Job): Promise<Result> {
  const { order, host } = job;
  const allowed = order.env.filter((name) => !isModelKey(name, host.env));
  const keyless = { ...job, ...workspaceOf(host, allowed) };
  await setUp(keyless);
  return { ...blankResult(order.nonce), status: "complete", gates: await failingAtBaseline(order.gates, keyless) };
}
