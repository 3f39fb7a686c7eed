import { AGENTS } from "../core/agents/clis/index.ts";
import { cloudOf } from "../core/agents/clouds.ts";
import type { Env } from "../git/git.ts";
import type { WorkOptions } from "./options.ts";

const anyOf = (...names: string[]): RegExp => new RegExp(`^(?:${names.join(" ").replaceAll(" ", "|")})$`);

/** What programs need to find themselves, their caches and the network. A `\w+` stands for the rest of a name. */
const ALLOWED = anyOf(
  String.raw`PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LANGUAGE LC_\w+ XDG_\w+_HOME CI NO_COLOR`,
  "HTTPS?_PROXY NO_PROXY https?_proxy no_proxy SSL_CERT_(?:FILE|DIR) NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE",
  "LD_LIBRARY_PATH PKG_CONFIG_PATH CC CXX SDKROOT DEVELOPER_DIR DOCKER_HOST RUNNER_TOOL_CACHE RUNNER_TRACKING_ID",
  "NVM_DIR PNPM_HOME COREPACK_HOME VOLTA_HOME BUN_INSTALL DENO_DIR PLAYWRIGHT_BROWSERS_PATH",
  "VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYTHONPATH pythonLocation UV_CACHE_DIR UV_PYTHON UV_PYTHON_INSTALL_DIR",
  "GOROOT GOPATH GOCACHE GOMODCACHE GOFLAGS GOTOOLCHAIN CARGO_HOME CARGO_TARGET_DIR RUSTUP_HOME RUSTUP_TOOLCHAIN",
  String.raw`JAVA_HOME\w* GRADLE_USER_HOME ANDROID_HOME DOTNET_ROOT GEM_HOME GEM_PATH BUNDLE_PATH BUNDLE_GEMFILE`,
);

/** GitHub's credentials, and the files through which a step steers the runner. No setting lets these through. */
const FORBIDDEN = anyOf(
  String.raw`(?:GITHUB|GH)_(?:ENTERPRISE_)?TOKEN ACTIONS_\w+ INPUT_.+ GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)`,
);

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;

/** An agent may commit as it goes. Those commits are never published, so the name does not matter. */
export const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: "Ralph",
  GIT_AUTHOR_EMAIL: "ralph@localhost",
  GIT_COMMITTER_NAME: "Ralph",
  GIT_COMMITTER_EMAIL: "ralph@localhost",
};

export function pick(env: Env, wanted: (name: string, value: string) => boolean): Env {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value && wanted(name, value)));
}

/** For `setup`, gates and the agent alike. It holds no model key that the settings do not name. */
export function allowedEnvironment({ env, secrets = [] }: Pick<WorkOptions, "env" | "secrets">, more: string[]): Env {
  const allowed = (name: string) => ALLOWED.test(name) || (more.includes(name) && !FORBIDDEN.test(name));
  const holdsSecret = (value: string) => secrets.some((secret) => secret && value.includes(secret));
  return { ...pick(env, (name, value) => allowed(name) && !holdsSecret(value)), GIT_TERMINAL_PROMPT: "0" };
}

const agentKeys = (): string[] => Object.values(AGENTS).flatMap((agent) => agent.keys);

/** An agent's key under any name, or what may be the key of a `command` agent, which only its name can show. */
export const isModelKey = (name: string, env: Env): boolean =>
  /API_?KEY$|^(?:ANTHROPIC|OPENAI|AWS_BEARER)_\w*TOKEN|(?:LLM|MODEL|AGENT)_(?:KEY|TOKEN)$/i.test(name) ||
  agentKeys().some((key) => key === name || (Boolean(env[key]) && env[key] === env[name]));

export function secretValues({ env, secrets = [] }: WorkOptions, allowed: string[]): string[] {
  const clouds = Object.values(AGENTS).flatMap((agent) => cloudOf(agent, env) ?? []);
  const ofClouds = Object.keys(env).filter((name) => clouds.some(({ variables }) => variables.test(name)));
  const others = [...allowed, ...ofClouds, "GITHUB_TOKEN", "GH_TOKEN"].filter((name) => SECRET_NAME.test(name));
  // A name such as `GOOGLE_APPLICATION_CREDENTIALS` holds the path of a secret.
  const named = others.flatMap((name) => env[name] ?? []).filter((value) => !/^\/[\w./-]+\.\w+$/.test(value));
  return [...secrets, ...agentKeys().flatMap((name) => env[name] ?? []), ...named];
}
