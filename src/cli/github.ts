import type { Octokit } from "@octokit/rest";

const PUBLIC_API = "https://api.github.com";
export const GIVE_TOKEN = "Set GITHUB_TOKEN, or run `gh auth login`.";
export const GIVE_REPOSITORY = "Give --repo OWNER/NAME, and for Enterprise Server set GITHUB_API_URL.";
const silent = () => {};

export const apiUrl = (): string => (process.env.GITHUB_API_URL || PUBLIC_API).replace(/\/$/, "");

/** The website that belongs to an API address. */
export function webUrl(api: string): string {
  const url = new URL(api);
  return `${url.protocol}//${url.pathname.endsWith("/api/v3") ? url.host : url.host.replace(/^api\./, "")}`;
}

async function findToken(api: string): Promise<string | undefined> {
  if (process.env.GITHUB_TOKEN) return process.env.GITHUB_TOKEN.trim();
  // Naming the host keeps one host's token from being sent to another.
  const args = ["auth", "token", "--hostname", new URL(webUrl(api)).host];
  const { execa } = await import("execa");
  const { failed, stdout } = await execa("gh", args, { reject: false, timeout: 10_000, stdin: "ignore" });
  return failed ? undefined : stdout.trim() || undefined;
}

export async function clientFor(baseUrl: string, auth?: string): Promise<Octokit> {
  const { Octokit } = await import("@octokit/rest");
  const github = new Octokit({ auth, baseUrl, log: { debug: silent, info: silent, warn: silent, error: silent } });
  github.hook.before("request", ({ headers }) => {
    headers["x-github-api-version"] = "2022-11-28";
  });
  return github;
}

/** A client with the user's token, or undefined when there is none. */
export async function optionalGitHub(api = apiUrl()): Promise<Octokit | undefined> {
  if (!URL.canParse(api)) throw new Error(`GITHUB_API_URL must be an address such as ${PUBLIC_API}.`);
  const token = await findToken(api);
  return token ? clientFor(api, token) : undefined;
}

export async function connectGitHub(): Promise<Octokit> {
  const github = await optionalGitHub();
  if (!github) throw new Error(`There is no GitHub token. ${GIVE_TOKEN}`);
  return github;
}
