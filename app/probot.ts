import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { Probot, ProbotOctokit } from "probot";
import { MINUTE } from "../src/core/time.ts";
import type { Config } from "./config.ts";

const MAX_TOKENS = 15_000;

/** Installation tokens, by installation id. They last an hour. */
export type Tokens = LRUCache<string, string>;

export async function createProbot(
  config: Config,
  env: NodeJS.ProcessEnv,
): Promise<{ probot: Probot; tokens: Tokens }> {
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

/** As Probot takes it: PEM, PEM with `\n` for its line ends, or PEM in base64. A bad key fails now, not at the first call. */
function readPrivateKey({ PRIVATE_KEY: given, PRIVATE_KEY_PATH: path = "" }: NodeJS.ProcessEnv): string {
  try {
    const text = given || readFileSync(path, "utf8");
    const pem = (text.includes("-----BEGIN") ? text : Buffer.from(text, "base64").toString()).replaceAll("\\n", "\n");
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch (cause) {
    const source = given ? "PRIVATE_KEY" : `PRIVATE_KEY_PATH (${path})`;
    throw new Error(`${source} holds no private key. Give it the .pem file from the App's settings page.`, { cause });
  }
}
