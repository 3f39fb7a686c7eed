import { randomUUID } from "node:crypto";
import type { Provider } from "../../core/agents/metering/providers.ts";
import { largerOf } from "../../core/agents/usage.ts";
import type { Env } from "../../git/git.ts";
import type { Launch } from "../agents/command.ts";
import type { AgentOutcome } from "../agents/outcome.ts";
import { loadPrices } from "../agents/prices.ts";
import type { Job } from "../job.ts";
import { noteUsage } from "../journal.ts";

const SPENT = { kind: "allowance", message: "The agent was stopped at this iteration's allowance." } as const;

/** The providers that a meter can stand in for: each has a key, and a plain address. */
export const meterable = (providers: Provider[], keys: Env): Provider[] =>
  providers.filter(
    ({ url, keys: names }) =>
      /^https?:\/\/[^/@]+(?:\/|$)/i.test(url) && URL.canParse(url) && names.some((name) => keys[name]),
  );

/**
 * Runs an agent behind a meter, with a placeholder for each of the `keys` that `env` in the settings does not name.
 * `run` gets the arguments that redirect the agent.
 */
export async function metered<Outcome extends AgentOutcome>(
  { order, dir, host }: Job,
  { launch, providers, keys }: { launch: Launch; providers: Provider[]; keys: Env },
  run: (launch: Launch, args: string[]) => Promise<Outcome>,
): Promise<Outcome> {
  const { Meter } = await import("./meter.ts");
  const { allowanceUsd, agentChoice } = order;
  const meter = new Meter({
    allowanceUsd,
    model: agentChoice.model,
    price: await loadPrices(),
    onUsage: (usage) => noteUsage(dir, usage),
  });
  const env = { ...launch.env, ...withoutProxyForLoopback(launch.env) };
  const args: string[] = [];
  try {
    for (const provider of providers) {
      const realKeys = new Map<string, string>();
      for (const name of provider.keys) {
        const real = keys[name]?.trim();
        if (real) realKeys.set((env[name] = order.env.includes(name) ? real : `ralph-${randomUUID()}`), real);
      }
      const redirect = provider.redirect(await meter.listen(new URL(provider.url), realKeys));
      Object.assign(env, redirect.env);
      args.push(...(redirect.args ?? []));
    }
    const outcome = await run(
      { ...launch, env, signal: AbortSignal.any([meter.spent, launch.signal ?? []].flat()) },
      args,
    );
    const wasStopped = meter.hasRefused && outcome.failure && !host.signal?.aborted;
    return { ...outcome, usage: largerOf(await meter.close(), outcome.usage), ...(wasStopped && { failure: SPENT }) };
  } finally {
    await meter.close();
  }
}

function withoutProxyForLoopback(env: Env): Env {
  if (!Object.keys(env).some((name) => /^https?_proxy$/i.test(name))) return {};
  const hosts = [env.NO_PROXY ?? env.no_proxy, "127.0.0.1"].filter(Boolean).join();
  return { NO_PROXY: hosts, no_proxy: hosts };
}
