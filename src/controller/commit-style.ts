import { absentIfPermanent } from "../core/errors.ts";
import { readJson } from "../core/formats/versions.ts";
import { type CommitStyle, commitStyleOf, LINT_CONFIG } from "../core/text/commit-style.ts";
import type { Repo } from "./ports.ts";

export const COMMITS_READ = 30;

/** The convention that a repository's history and its commit linter show at this commit. */
export async function loadCommitStyle(repo: Repo, commit: string): Promise<CommitStyle> {
  const [messages, names] = await Promise.all([repo.messages(commit, COMMITS_READ), repo.rootFiles(commit)]);
  const file = names.find((name) => LINT_CONFIG.test(name)) ?? names.find((name) => name === "package.json");
  const text = (file && (await repo.read(commit, file).catch(absentIfPermanent))) || "";
  if (file !== "package.json") return commitStyleOf(messages, file && text);
  const { commitlint } = Object(readJson(text.trim())) as { commitlint?: unknown };
  return commitStyleOf(messages, JSON.stringify(commitlint));
}
