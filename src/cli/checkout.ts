import { InvalidArgumentError } from "commander";
import { askGit } from "../git/git.ts";
import { webUrl } from "./github.ts";

export interface Repository {
  owner: string;
  repo: string;
}

export function parseRepository(text: string): Repository {
  const [, owner, repo] = /^([\w-]{1,100})\/(?!\.\.?$)([\w.-]{1,100})$/.exec(text.trim()) ?? [];
  if (!owner || !repo) throw new InvalidArgumentError("Write it as OWNER/NAME.");
  return { owner, repo };
}

export const repositoryRoot = async (): Promise<string> =>
  (await askGit(".", ["rev-parse", "--show-toplevel"])) ?? process.cwd();

/** The repository that `origin` names, if it lives on the API's own host. */
export async function originOf(dir: string, api: string): Promise<Repository | undefined> {
  const remote = (await askGit(dir, ["remote", "get-url", "origin"])) ?? "";
  const address = remote.includes("://") ? remote : `ssh://${remote.replace(":", "/")}`;
  if (!URL.canParse(address) || !URL.canParse(api)) return undefined;
  const { hostname, pathname } = new URL(address);
  const [repo, owner] = pathname.split("/").filter(Boolean).reverse();
  const here = hostname.toLowerCase().replace(/^(?:ssh|www)\./, "") === new URL(webUrl(api)).hostname;
  return here && owner && repo ? { owner, repo: repo.replace(/\.git$/, "") } : undefined;
}
