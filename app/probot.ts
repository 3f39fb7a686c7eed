import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { Probot, ProbotOctokit } from "probot";
import type { Config } from "./config.ts";

/** Ralph paces and retries by itself. Probot's own retries would repeat writes, and its throttle delays every one. */
const Octokit = ProbotOctokit.defaults((options: { throttle?: object }) => ({
  ...options,
  throttle: { ...options.throttle, enabled: false },
  retry: { enabled: false },
}));

export function createProbot(config: Config, env: NodeJS.ProcessEnv): Promise<Probot> {
  const { appId, secret, baseUrl, logLevel, logFormat, webhookPath } = config;
  const privateKey = readPrivateKey(env);
  return new Probot({ appId, privateKey, secret, baseUrl, logLevel, logFormat, webhookPath, Octokit }).ready();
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
