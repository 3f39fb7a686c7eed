import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse, stringify } from "yaml";
import { parseSettings } from "../../src/core/settings/parse.ts";
import { agentKeysOf } from "../../src/setup/agent-keys.ts";
import type { RepositoryOptions } from "../sandbox/repository.ts";

const SETTINGS = ".github/ralph.yml";
const EXAMPLE = join(import.meta.dirname, "example");
const EXAMPLE_TESTS = "node --test-reporter=tap slug.test.mjs";
const SCRIPTED = { command: `sh '${join(import.meta.dirname, "agent.sh")}'` };

export const ACCENTS = "Keep accented letters in slugs";

export interface DemoOptions {
  agent?: string;
  repo?: string;
  task?: string;
  ci?: string;
}

const fromEnvironment = (wanted: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(process.env).filter(([name, value]) => value && wanted(name)));

/** The keys that pay for the chosen agents, and no others. */
function keysFor(file: string) {
  const { settings, problems } = parseSettings(file);
  if (problems.length > 0) throw new Error(`${SETTINGS} has a mistake. Run ralph doctor in that repository to see it.`);
  const payers = agentKeysOf(settings);
  const unpaid = payers.find(({ keys }) => !keys.some((name) => process.env[name]));
  if (unpaid) throw new Error(`The agent ${unpaid.agent} needs a key. Set ${unpaid.keys.join(" or ")}.`);
  return fromEnvironment((name) => payers.some(({ keys }) => keys.includes(name)));
}

/** The repository to play on: the example, or a copy of the user's. */
export function stageFor({ agent, repo, task, ci }: DemoOptions): RepositoryOptions & { scripted: boolean } {
  if (repo && ![".git", "HEAD"].some((name) => existsSync(join(repo, name))))
    throw new Error(`${repo} is not a git repository.`);
  if (repo && !task) throw new Error('With --repo, say what to do: --task "Fix the date parser".');
  if (repo && !ci) throw new Error('With --repo, say how to check the work: --ci "npm test".');
  const own = (repo && existsSync(join(repo, SETTINGS)) && parse(readFileSync(join(repo, SETTINGS), "utf8"))) || {};
  const scripted = !agent && !own.agent;
  if (scripted && task) throw new Error("The scripted agent knows only its own two tasks. Add --agent claude.");
  const settings = stringify({
    ...(repo ? own : { proof: { command: EXAMPLE_TESTS } }),
    agent: agent ?? own.agent ?? SCRIPTED,
    // No check can turn up late here, so there is no need to wait for one.
    ci: { settle: "0s" },
    loops: [],
  });
  const example = repo ? [] : readdirSync(EXAMPLE).map((name) => [name, readFileSync(join(EXAMPLE, name))]);
  return {
    scripted,
    name: repo ? basename(repo) : "slug",
    from: repo,
    ci: ci ?? EXAMPLE_TESTS,
    files: { ...Object.fromEntries(example), [SETTINGS]: settings },
    secrets: keysFor(settings),
    env: scripted
      ? {}
      : fromEnvironment((name) => /^(ANTHROPIC|OPENAI|GOOGLE_GEMINI)_BASE_URL$|^(https?|no)_proxy$/i.test(name)),
  };
}
