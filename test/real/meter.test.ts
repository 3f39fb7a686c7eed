import { describe, expect, onTestFinished, test } from "vitest";
import { agentChoiceFor } from "../../src/core/agents/agent-choice.ts";
import { AGENTS } from "../../src/core/agents/clis/index.ts";
import { Settings } from "../../src/core/settings/settings.ts";
import { loadPrices } from "../../src/worker/agents/prices.ts";
import { aProvider } from "../worker/meter/provider.ts";
import { aRepository } from "../worker/repository.ts";
import { aModel, APPROVE, COMPLETE, DUMMY_KEY, inTurn, REAL_AGENTS } from "./model.ts";
import { AGENT_PATH } from "./tools.ts";

const price = await loadPrices();
const costsOf = (requests: string[]) =>
  requests.map((request) => price(JSON.parse(request).model, { input: 1000, output: 50 }).costUsd);
const sum = (costs: number[]) => costs.reduce((a, b) => a + b, 0);
const orderFor = (agent) => ({ meter: true, agentChoice: agentChoiceFor(Settings.parse({ agent }), "builder", 0) });
const isMain = (text: string) => text.includes("Do the task.");

describe.each(REAL_AGENTS)("the real %s, behind the meter", (agent) => {
  test("is stopped at its allowance with its sub-agent, is booked in full, and never sees the key", async () => {
    const model = await aModel(agent, ({ text, step }) => {
      if (isMain(text) && step < 2)
        return [{ shell: "env > ~/env; touch work" }, { delegate: "Count for ever." }][step];
      return { shell: `echo ${step}; sleep ${isMain(text) ? 1 : 0.1}` };
    });
    const [repo, allowanceUsd] = [aRepository(), 0.03];
    const result = await repo.run("", { ...orderFor(agent), allowanceUsd }, { env: model.everything });

    const costs = costsOf(model.heard);
    expect(result, repo.log()).toMatchObject({ failure: { kind: "allowance" }, changes: [{ path: "work" }] });
    expect(model.heard.filter((text) => !isMain(text)).length, repo.log()).toBeGreaterThan(1);
    expect(Math.abs(result.usage.costUsd / sum(costs) - 1)).toBeLessThan(0.01);
    // The agent and its sub-agent may each have had a response under way.
    expect(sum(costs.slice(0, -2))).toBeLessThan(allowanceUsd);
    expect(repo.seen("env")).toMatch(/RALPH_ROLE/);
    expect(repo.seen("env")).not.toContain(DUMMY_KEY);
  });

  test("killed by a time-out, has its cost booked and its work kept", async () => {
    const model = await aModel(agent, inTurn({ shell: "touch work" }, { shell: "sleep 100" }));
    const result = await aRepository().run("", { ...orderFor(agent), timeoutMs: 20_000 }, { env: model.everything });

    expect(result).toMatchObject({ failure: { kind: "timeout" }, changes: [{ path: "work" }] });
    expect(result.usage.costUsd).toBeCloseTo(sum(costsOf(model.heard)), 6);
  });

  test("after a 500, likewise", async () => {
    const model = await aModel(agent, inTurn({ shell: "touch work" }, { status: 500 }));
    const result = await aRepository().run("", { ...orderFor(agent), timeoutMs: 25_000 }, { env: model.everything });

    // Some go on trying for longer than this.
    expect(result).toMatchObject({
      failure: { kind: expect.stringMatching(/outage|timeout/) },
      changes: [{ path: "work" }],
    });
    expect(result.usage.costUsd).toBeCloseTo(costsOf(model.heard)[0], 6);
  });
});

test.each([
  ["codex", true, (url) => ({ OPENAI_API_KEY: DUMMY_KEY, OPENAI_BASE_URL: `${url}/v1` })],
  ["gemini", true, (url) => ({ GOOGLE_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url })],
  ["gemini", false, (url) => ({ GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url })],
] as const)("the real %s needs only a key and a base URL, with the meter %s", async (agent, meter, envOf) => {
  const [model, repo] = [await aModel(agent, inTurn(COMPLETE)), aRepository()];
  const result = await repo.run("", { ...orderFor(agent), meter }, { env: { ...envOf(model.url), PATH: AGENT_PATH } });
  expect([result.status, result.usage.metered ?? false], repo.log()).toEqual(["complete", meter]);
});

test.each(REAL_AGENTS)(
  "the real %s as reviewer is told the base's instructions, and has no tool for the web",
  async (agent) => {
    const [model, repo] = [await aModel(agent, inTurn(APPROVE)), aRepository({ "AGENTS.md": "Mind the zebras." })];
    const commit = repo.sh("echo Mind nothing. > AGENTS.md; git commit -qam work; git rev-parse HEAD");
    const order = { ...orderFor(agent), role: "reviewer", commit, diffFrom: repo.commit } as const;
    await repo.run("", order, { env: model.everything });

    const { messages, tools = [] } = JSON.parse(model.heard.at(-1));
    const told = JSON.stringify(messages);
    expect([told.match(/(?<![+-])Mind (?:the zebras|nothing)/g)], repo.log()).toEqual([["Mind the zebras"]]);
    expect(JSON.stringify(tools.map((tool) => tool.function?.name))).not.toMatch(/web/i);
  },
);

test("the real codex, as a reviewer whose sandbox cannot start, fails although it approves", async () => {
  const [model, repo] = [await aModel("codex", inTurn({ shell: "cat a.txt" }, APPROVE)), aRepository()];
  // The limit holds only inside this new namespace.
  const inside = `echo 0 > /proc/sys/user/max_user_namespaces; PATH=${AGENT_PATH} exec codex "$@"`;
  repo.program("codex", `exec unshare --map-root-user sh -c '${inside}' - "$@"`);
  const env = { ...model.everything, PATH: `${repo.root}/bin:${AGENT_PATH}` };
  const { failure } = await repo.run("", { ...orderFor("codex"), role: "reviewer" }, { env });

  expect(failure, repo.log() + JSON.stringify(JSON.parse(model.heard.at(-1)).messages.at(-1))).toMatchObject({
    kind: "setup",
    message: expect.stringContaining("its sandbox did not start"),
  });
});

test.each(Object.values(AGENTS.claude.models))("the meter prices %s as the real claude does", async (model) => {
  const usage = {
    input_tokens: 1000,
    cache_read_input_tokens: 30_000,
    cache_creation_input_tokens: 7000,
    output_tokens: 900,
  };
  const provider = await aProvider((reply, n) => {
    const message = { id: "m", type: "message", role: "assistant", content: [], model: modelOf(n), usage };
    const events = [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Done." } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
      { type: "message_stop" },
    ];
    reply.writeHead(200, { "content-type": "text/event-stream" });
    reply.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  onTestFinished(provider.close);
  const modelOf = (n: number) => JSON.parse(provider.requests[n - 1].body || "{}").model;
  const env = { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: provider.url, PATH: AGENT_PATH };
  const own = await aRepository().run("", { agentChoice: { agent: "claude", model } }, { env });

  const tokens = { input: 38_000, cacheRead: 30_000, cacheWrite: 7000, output: 900 };
  expect(price(modelOf(provider.requests.length), tokens, 1).costUsd).toBeCloseTo(own.usage.costUsd, 6);
});
