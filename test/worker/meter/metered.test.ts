import { expect, onTestFinished, test, vi } from "vitest";
import { AGENTS } from "../../../src/core/agents/clis/index.ts";
import { notedUsage } from "../../../src/worker/journal.ts";
import { aRepository, filesOf } from "../repository.ts";
import { ANSWER, aProvider, asks, KEY } from "./provider.ts";

async function anAgent(answer: (reply, n) => unknown = (reply) => reply.end(ANSWER)) {
  const [provider, repo] = [await aProvider(answer), aRepository()];
  onTestFinished(provider.close);
  const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: provider.url };
  const run = (script, order = {}, host = {}) =>
    repo.run(`env > ~/env; touch work; ${script}`, { meter: true, ...order }, { env, ...host });
  return { provider, repo, run, env };
}

test("an agent that never reports is stopped at its allowance, never sees the key, and keeps its work", async () => {
  const { run, repo, provider } = await anAgent();
  const result = await run(`${asks(60)}; sleep 600`, { allowanceUsd: 1 });

  expect(result).toMatchObject({ failure: { kind: "allowance" }, usage: { costUsd: 1.2, metered: true } });
  expect([provider.requests.length, filesOf(result)]).toEqual([4, { work: "" }]);
  expect(repo.seen("env")).not.toContain(KEY);
});

test("an answer that crosses the line, and is the last, is no failure", async () => {
  const { run } = await anAgent();
  const { failure, usage } = await run(asks(1), { allowanceUsd: 0.1 });
  expect([failure, usage.costUsd]).toEqual([undefined, 0.3]);
});

test("after a 500, the cost so far is booked and the work is kept", async () => {
  const { run } = await anAgent((reply, n) => (n > 2 ? reply.writeHead(500).end() : reply.end(ANSWER)));
  expect(await run(asks(5))).toMatchObject({
    failure: { kind: "crash" },
    usage: { costUsd: 0.6 },
    changes: [{ path: "work" }],
  });
});

test("so it is after a cancellation, and the count is on disk in case the worker dies", async () => {
  const [{ run, repo }, cancel] = [await anAgent(), new AbortController()];
  const running = run(`${asks(2)}; sleep 600`, {}, { signal: cancel.signal });
  await vi.waitUntil(() => notedUsage(repo.dir).costUsd === 0.6, { timeout: 60_000 });
  cancel.abort();
  expect(await running).toMatchObject({
    failure: { kind: "cancelled" },
    usage: { costUsd: 0.6 },
    changes: [{ path: "work" }],
  });
});

test.each([
  [0.1, 0.3],
  [0.5, 0.5],
])("where the agent reports $%d, $%d is booked", async (own, costUsd) => {
  const { run } = await anAgent();
  expect((await run(`${asks(1)}; echo '{"costUsd": ${own}}' > $RALPH_DIR/usage.json`)).usage).toMatchObject({
    costUsd,
  });
});

test("an agent's low figure does not hide a model with no price", async () => {
  const { run } = await anAgent((reply) => reply.end(ANSWER.replace("claude-sonnet-4-6", "house-blend")));
  const { usage } = await run(`${asks(2)}; echo '{"costUsd": 0.1}' > $RALPH_DIR/usage.json`);
  expect([usage.costUsd, usage.estimateUsd]).toEqual([undefined, 0.8]);
});

test("a key that `env` names reaches the agent, and is metered all the same", async () => {
  const { run, repo } = await anAgent();
  expect((await run(asks(1), { env: ["ANTHROPIC_API_KEY"] })).usage.costUsd).toBe(0.3);
  expect(repo.seen("env")).toContain(KEY);
});

test("an agent that does not come by the meter cannot say that it did", async () => {
  const { run } = await anAgent();
  expect((await run(`echo '{"costUsd": 2, "metered": true}' > $RALPH_DIR/usage.json`)).usage).toEqual({ costUsd: 2 });
});

const claude = { agentChoice: { agent: "claude", model: "" } };
const DONE = `echo '{"type": "result", "result": "Done.", "total_cost_usd": 0.5}'`;

test.each([
  ["the meter is off", { meter: false }, {}],
  ["a subscription pays", {}, { CLAUDE_CODE_OAUTH_TOKEN: "a-subscription" }],
  ["a cloud pays", {}, { CLAUDE_CODE_USE_BEDROCK: "1" }],
])("a CLI runs as it would alone where %s", async (_name, order, more) => {
  const { run, repo, env } = await anAgent();
  repo.program("claude", `echo "$ANTHROPIC_API_KEY $ANTHROPIC_BASE_URL" > ~/seen; ${DONE}`);
  const { usage } = await run("", { ...claude, ...order }, { env: { ...env, ...more } });
  expect([repo.seen("seen").trim(), usage.metered]).toEqual([Object.values(env).join(" "), undefined]);
});

test("a CLI whose own settings lead past the meter runs again without it", async () => {
  const { run, repo } = await anAgent();
  repo.program("claude", `[ "$ANTHROPIC_API_KEY" = ${KEY} ] || { echo 'Invalid API key' >&2; exit 1; }; ${DONE}`);
  const { failure, usage } = await run("", claude);
  expect([failure, usage.costUsd, usage.metered]).toEqual([undefined, 0.5, undefined]);
});

test("one that reports a usage limit does not, so it never gets the key", async () => {
  const { run, repo } = await anAgent();
  const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected" } };
  repo.program("claude", `echo "$ANTHROPIC_API_KEY" >> ~/keys; echo '${JSON.stringify(limit)}'; exit 1`);
  expect((await run("", claude)).failure.kind).toBe("usage-limit");
  expect(repo.seen("keys")).toMatch(/^ralph-\S+\n$/);
});

const GATEWAY = "https://gateway.example/v1";
const ownProvider = `model_provider = "own"\n[model_providers.own]\nbase_url = "${GATEWAY}"\n`;

test.each([
  ["codex", {}, "", "https://api.openai.com/v1"],
  ["codex", { OPENAI_BASE_URL: GATEWAY }, "", GATEWAY],
  ["codex", {}, `openai_base_url = "${GATEWAY}"`, GATEWAY],
  ["codex", {}, ownProvider, GATEWAY],
  ["codex", {}, 'profile = "work"', undefined],
  ["codex", { CODEX_ACCESS_TOKEN: "x" }, "", undefined],
  ["gemini", {}, '{"security": {"auth": {"selectedType": "oauth-personal"}}}', undefined],
  ["opencode", {}, "", "https://api.anthropic.com/v1"],
  ["opencode", {}, `{"provider": {"anthropic": {"options": {"baseURL": "${GATEWAY}"}}}}`, undefined],
])("%s with %j and the settings %j is metered on its way to %s", (agent, env, settings, url) => {
  expect(AGENTS[agent].provider({ env, model: "anthropic/x" }, () => settings)?.url).toBe(url);
});
