import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import type { AgentName } from "../../src/core/formats/order.ts";
import type { Session } from "../../src/worker/options.ts";
import { aRepository } from "./repository.ts";

const FOLDER = fileURLToPath(new URL("../fixtures/agents", import.meta.url));

/** The failure's kind or the final message, then tokens in and out, then dollars. What is unknown is left out. */
type Expected = [outcome: string, input?: number, output?: number, costUsd?: number];

const refusals = (input?: number): Record<string, Expected> => ({
  "401": ["auth", input, input, 0],
  "429": ["rate-limit", input, input, 0],
  "server-error": ["outage", input, input, 0],
  "no-credit": ["credit", input, input, 0],
  "context-overflow": ["context", input, input, 0],
});
const done = (costUsd: number): Expected => ["Done.", 2000, 100, costUsd];

// Dollars that a CLI does not report are list prices per million tokens: gpt-5.4 $2.50 and $15, gemini-3.8-flash $0.75
// and $3.75.
const RECORDINGS: Record<string, Record<string, Expected>> = {
  claude: {
    ...refusals(0),
    success: done(0.005),
    review: done(0.005),
    resume: done(0.005),
    schema: ['{"done":true}', 1000, 50, 0.0025],
    "429-long": ["rate-limit", 0, 0, 0],
    "usage-limit": ["usage-limit", 0, 0, 0],
    "budget-cap": ["allowance", 2000, 100, 0.005],
    "turn-cap": ["crash", 2000, 100, 0.005],
  },
  codex: {
    ...refusals(),
    success: done(0.0065),
    review: done(0.0065),
    resume: done(0.0065),
    schema: ['{"done":true}', 1000, 50, 0.00325],
    "usage-limit": ["usage-limit", undefined, undefined, 0],
  },
  // Its usage file was recorded for two cases only.
  copilot: { ...refusals(), success: done(0.0065), resume: done(0.0065), review: ["Done."] },
  gemini: {
    ...refusals(0),
    success: done(0.001875),
    review: done(0.001875),
    resume: done(0.001875),
    "turn-cap": ["crash", 2000, 100, 0.001875],
    untrusted: ["setup", undefined, undefined, 0],
  },
  opencode: {
    ...refusals(),
    success: done(0.0075),
    review: done(0.0075),
    resume: done(0.0075),
    "turn-cap": ["Done.", 5000, 250, 0.01875],
  },
};

const SECRETS = {
  claude: "ANTHROPIC_API_KEY",
  codex: "CODEX_API_KEY",
  copilot: "COPILOT_GITHUB_TOKEN",
  gemini: "GEMINI_API_KEY",
  opencode: "ANTHROPIC_API_KEY",
};

/** Plays recordings through the whole worker, in place of the CLI. */
function aPlayer(agent: string) {
  const repo = aRepository();
  let session: Session | undefined;
  return (name: string) => {
    const file = `${FOLDER}/${agent}/${name}`;
    repo.program(
      agent,
      `while [ $# -gt 0 ]; do [ "$1" = --usage-output-file ] && cp '${file}.usage.json' "$2" 2> /dev/null; shift; done
       cat '${file}.stdout'; [ -f '${file}.stderr' ] && cat '${file}.stderr' >&2; exit $(cat '${file}.exit')`,
    );
    const agentChoice = { agent: agent as AgentName, model: "gpt-5.4" };
    return repo.run(
      "",
      { agentChoice },
      { env: { [SECRETS[agent]]: "key" }, session, onSession: (next) => (session = next) },
    );
  };
}

const cases = Object.entries(RECORDINGS).flatMap(([agent, all]) => Object.keys(all).map((name) => [agent, name]));

test("every recording has its expectation", () => {
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".exit"));
  expect(cases.map(([agent, name]) => `${agent}/${name}.exit`).sort()).toEqual(files.sort());
});

test.each(cases)("%s's recording %s is classified, with its tokens and dollars", async (agent, name) => {
  const play = aPlayer(agent);
  if (name === "resume") await play("success");
  const { failure, message, usage } = await play(name);
  const [outcome, inputTokens, outputTokens, costUsd] = RECORDINGS[agent][name];
  expect(failure?.kind ?? message).toBe(outcome);
  expect(usage).toEqual({ inputTokens, outputTokens, costUsd, notional: agent === "copilot" || undefined });
  if (outcome === "auth") expect(failure?.message).toContain(`Set the repository secret ${SECRETS[agent]}`);
});

test("a usage limit carries its reset", async () => {
  expect((await aPlayer("claude")("usage-limit")).failure?.resetAt).toBe(1798188290_000);
  const reset = new Date((await aPlayer("codex")("usage-limit")).failure?.resetAt ?? 0);
  expect([reset.getHours(), reset.getMinutes()]).toEqual([8, 45]);
  expect(reset.getTime()).toBeGreaterThan(Date.now() - 60_000);
});
