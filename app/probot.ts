import { LRUCache } from "lru-cache";
import { Probot, ProbotOctokit } from "probot";
import { MINUTE } from "../src/core/time.ts";
import type { Config } from "./config.ts";
import { readPrivateKey } from "./private-key.ts";

const MAX_TOKENS = 15_000;

/** Installation tokens, by installation id. They last an hour. */
export type Tokens = LRUCache<string, string>;

export async function createProbot(config: Config, env: NodeJS.ProcessEnv) {
  const { appId, secret, baseUrl, logLevel, logFormat, webhookPath } = config;
  const tokens: Tokens = new LRUCache({ max: MAX_TOKENS, ttl: 55 * MINUTE, perf: { now: () => Date.now() } });
  // Ralph paces and retries by itself. Probot's own retries would repeat writes, and its throttle delays every one.
  const Octokit = ProbotOctokit.defaults((options: { auth?: object; throttle?: object }) => ({
    ...options,
    auth: { ...options.auth, cache: tokens },
    throttle: { ...options.throttle, enabled: false },
    retry: { enabled: false },
  }));
  const privateKey = readPrivateKey(env);
  const probot = new Probot({ appId, privateKey, secret, baseUrl, logLevel, logFormat, webhookPath, Octokit });
  return { probot: await probot.ready(), tokens };
}
