import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { AgentName } from "../../src/core/formats/order.ts";
import { AGENTS } from "../../src/core/agents/clis/index.ts";
import { MAX_EVENT_BYTES } from "../../src/worker/agents/events.ts";
import { loadPrices } from "../../src/worker/agents/prices.ts";
import { failureOf } from "../../src/worker/agents/failures.ts";
import { aRepository, filesOf } from "./repository.ts";

const as = (agent: AgentName, model = AGENTS[agent].models.mid) => ({ agentChoice: { agent, model } });
const prints = (...events: object[]) => events.map((event) => `echo '${JSON.stringify(event)}'`).join("\n");
const CLAUDE_DONE = prints({ type: "result", result: "Done.", total_cost_usd: 0.5 });
const EVERY_KEY = Object.fromEntries(
  Object.values(AGENTS).flatMap(({ keys }) => keys.map((name) => [name, `secret-${name}`])),
);

test.each([
  ["claude", ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"]],
  ["codex", ["CODEX_ACCESS_TOKEN", "CODEX_API_KEY", "OPENAI_API_KEY"]],
  ["copilot", ["COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BEARER_TOKEN"]],
  ["gemini", ["GEMINI_API_KEY", "GOOGLE_API_KEY"]],
  ["opencode", ["ANTHROPIC_API_KEY"]],
  ["kiro", ["KIRO_API_KEY"]],
] as const)("%s sees only its own keys, and its skills without their entering the work", async (agent, keys) => {
  const repo = aRepository({ "skills/tidy/SKILL.md": "Keep it tidy." });
  const { binary, skills } = AGENTS[agent];
  repo.program(binary, `env | tee ~/env >&2; cat ${skills}/tidy/SKILL.md > ~/skill; git add -Af; touch x`);
  const result = await repo.run("", { ...as(agent), skills: ["skills"] }, { env: EVERY_KEY });
  expect(
    repo
      .seen("env")
      .match(/^\w+(?==secret-)/gm)
      ?.sort(),
  ).toEqual(keys);
  expect(JSON.stringify(result) + repo.log()).not.toContain("secret-");
  expect(repo.seen("skill")).toBe("Keep it tidy.");
  expect(filesOf(result)).toEqual({ x: "" });
  expect(existsSync(join(repo.dir, skills, "tidy"))).toBe(false);
});

test("an agent that reports as it goes is stopped at its allowance, and its work is kept", async () => {
  const repo = aRepository();
  const tokens = { input: 10, output: 1, reasoning: 0, cache: { read: 0, write: 0 } };
  const step = { type: "step_finish", part: { reason: "tool-calls", cost: 0.3, tokens } };
  repo.program("opencode", `touch x; ${prints(step, step)}; sleep 600`);
  const result = await repo.run("", { ...as("opencode"), allowanceUsd: 0.5 });
  expect(result).toMatchObject({ failure: { kind: "allowance" }, usage: { costUsd: 0.6 }, changes: [{ path: "x" }] });
});

test("a CLI's own word on cost stands, whatever the model writes in usage.json", async () => {
  const repo = aRepository();
  repo.program("claude", `echo '{"costUsd": 0}' > $RALPH_DIR/usage.json; ${CLAUDE_DONE}`);
  const result = await repo.run("", as("claude"), {
    env: { CLAUDE_CODE_OAUTH_TOKEN: "subscription", ANTHROPIC_API_KEY: "" },
  });
  expect(result.usage).toMatchObject({ costUsd: 0.5, notional: true });
});

test("an unknown model, and a failure after work was done, cost an unknown amount and not nothing", async () => {
  const repo = aRepository();
  const said = { type: "item.completed", item: { type: "agent_message", text: "Working." } };
  repo.program("codex", prints(said, { type: "turn.completed", usage: { input_tokens: 9, output_tokens: 1 } }));
  expect((await repo.run("", as("codex", "home-made"))).usage).toEqual({ inputTokens: 9, outputTokens: 1 });
  repo.program("codex", prints(said, { type: "turn.failed", error: { message: "unexpected status 503" } }));
  const result = await repo.run("", as("codex"));
  expect([result.failure?.kind, result.usage]).toEqual(["outage", {}]);
});

test("odd and oversized events are skipped, and a CLI that never finishes has crashed", async () => {
  const repo = aRepository();
  const noise = `head -c ${MAX_EVENT_BYTES + 1} /dev/zero; echo; ${prints({ type: "assistant", message: { content: 3 } }, [])}`;
  repo.program("claude", `${noise}; ${CLAUDE_DONE}`);
  expect(await repo.run("", as("claude"))).toMatchObject({ message: "Done.", usage: { costUsd: 0.5 } });
  repo.program("claude", "true");
  expect((await repo.run("", as("claude"))).failure?.kind).toBe("crash");
});

test("an obscure error from a CLI that has no key names the secret", async () => {
  const repo = aRepository();
  repo.program("opencode", prints({ type: "error", error: { name: "UnknownError" } }));
  expect((await repo.run("", as("opencode"))).failure?.kind).toBe("auth");
  expect((await repo.run("", as("opencode"), { env: EVERY_KEY })).failure?.kind).toBe("crash");
});

test("a conversation that cannot be taken up is dropped", async () => {
  const repo = aRepository();
  const sessions: unknown[] = [];
  repo.program("claude", 'echo "No conversation found: $*" >&2; exit 1');
  const session = { agent: "claude", id: "gone", spent: {} } as const;
  const result = await repo.run("", as("claude"), { session, onSession: (next) => sessions.push(next) });
  expect(result.failure?.message).toContain("--resume gone");
  expect(sessions).toEqual([undefined]);
});

describe("installing", () => {
  const withKey = { env: { ANTHROPIC_API_KEY: "a-model-key" } };

  test("a missing CLI is installed once, at its pinned release, without the key in sight", async () => {
    const repo = aRepository();
    repo.program("fake", CLAUDE_DONE);
    repo.program(
      "npm",
      `echo "$* $ANTHROPIC_API_KEY" >> ~/npm; mkdir -p $3/node_modules/.bin; cp ~/bin/fake $3/node_modules/.bin/claude`,
    );
    expect((await repo.run("", as("claude"), withKey)).message).toBe("Done.");
    expect((await repo.run("", as("claude"), withKey)).message).toBe("Done.");
    expect(repo.seen("npm")).toMatch(/^install .* @anthropic-ai\/claude-code@\d+\.\d+\.\d+ \n$/);
  });

  test.each([
    ["ECONNRESET", "outage"],
    ["E404", "setup"],
  ])("npm's %s is a failure of the kind %s, and costs nothing", async (code, kind) => {
    const repo = aRepository();
    repo.program("npm", `echo 'npm error code ${code}' >&2; exit 1`);
    expect(await repo.run("", as("claude"), withKey)).toMatchObject({ failure: { kind }, usage: { costUsd: 0 } });
  });

  test("with no key, nothing is installed, and the secret is named", async () => {
    const repo = aRepository();
    repo.program("npm", "exit 1");
    const { failure } = await repo.run("", as("claude"));
    expect(failure).toEqual({ kind: "auth", message: expect.stringContaining("secret ANTHROPIC_API_KEY") });
  });
});

describe("Codex as a reviewer", () => {
  const ran = (aggregated_output) => ({
    type: "item.completed",
    item: { type: "command_execution", aggregated_output },
  });
  const BLOCKED = ran("bwrap: setting up uid map: Permission denied");
  const END = { type: "turn.completed", usage: { input_tokens: 1, output_tokens: 1 } };
  const reviewer = { ...as("codex"), role: "reviewer" } as const;

  test.each([
    [[BLOCKED, BLOCKED], "setup"],
    [[ran("one"), BLOCKED], undefined],
  ])("whose commands gave %j fails as %s", async (events, kind) => {
    const repo = aRepository();
    repo.program("codex", prints(...events, END));
    expect((await repo.run("", reviewer)).failure?.kind).toBe(kind);
  });

  test.each([
    ["github-hosted", false, true],
    ["self-hosted", false, false],
    ["github-hosted", true, false],
  ])(
    "on a %s runner, or a laptop (%s), has its sandbox allowed: %s",
    async (RUNNER_ENVIRONMENT, inherit, isAllowed) => {
      const repo = aRepository();
      repo.program("sudo", 'echo "$*" > ~/sudo');
      repo.program("codex", prints(END));
      await repo.run("", reviewer, { inherit, env: { RUNNER_ENVIRONMENT, ImageOS: "ubuntu24" } });
      expect(existsSync(join(repo.root, "sudo"))).toBe(isAllowed);
    },
  );
});

test.each([
  ["builder", "true"],
  ["reviewer", ""],
] as const)("Gemini as %s trusts the workspace: %j", async (role, trust) => {
  const repo = aRepository();
  repo.program("gemini", 'printf %s "$GEMINI_CLI_TRUST_WORKSPACE" > ~/trust');
  await repo.run("", { ...as("gemini"), role }, { env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } });
  expect(repo.seen("trust")).toBe(trust);
});

test.each([
  ["CLAUDE_CODE_USE_BEDROCK", "AWS_SECRET_ACCESS_KEY"],
  ["CLAUDE_CODE_USE_VERTEX", "GOOGLE_APPLICATION_CREDENTIALS"],
  ["CLAUDE_CODE_USE_FOUNDRY", "ANTHROPIC_FOUNDRY_API_KEY"],
])("with %s, Claude Code gets %s and no other cloud's secret, and a refusal names the cloud", async (flag, name) => {
  const repo = aRepository();
  const secrets = ["AWS_SECRET_ACCESS_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "ANTHROPIC_FOUNDRY_API_KEY"];
  repo.program("claude", `env | tee ~/env >&2; ${prints({ type: "result", is_error: true, api_error_status: 403 })}`);
  const env = { [flag]: "1", ...Object.fromEntries(secrets.map((one) => [one, `secret-${one}`])) };
  const { failure } = await repo.run("", as("claude"), { env });

  expect(repo.seen("env").match(/^\w+(?==secret-)/gm)).toEqual([name]);
  expect(repo.log()).not.toContain("secret-");
  expect(failure).toMatchObject({ kind: "auth", message: expect.stringContaining("could not sign in to") });
});

describe("Kiro, against a fake", () => {
  const finished = { type: "runFinished", data: { status: "success", sessionId: "k1", finalText: "Done." } };

  test("it is trusted with tools only as a builder, and its cost is unknown", async () => {
    const repo = aRepository();
    repo.program("kiro-cli", `echo "$*" > ~/args; echo Welcome; ${prints(finished)}`);
    const result = await repo.run("", as("kiro"));
    expect([result.message, result.failure, result.usage]).toEqual(["Done.", undefined, {}]);
    expect(repo.seen("args")).toContain("--trust-all-tools");
    await repo.run("", { ...as("kiro"), role: "reviewer" });
    expect(repo.seen("args")).not.toContain("--trust");
  });

  test("a final message that is cut short is read from its pieces, and the credits are kept", async () => {
    const repo = aRepository();
    const update = (update) => ({ type: "sessionUpdate", data: { update } });
    const says = (text) => update({ sessionUpdate: "agent_message_chunk", content: { text } });
    const credits = update({ _meta: { kiro: { promptTurnSummaries: [{ unit: "credit", usage: 0.75 }] } } });
    const cut = { type: "runFinished", data: { status: "success", finalText: "Look", finalTextTruncated: true } };
    repo.program(
      "kiro-cli",
      prints(
        says("Looking."),
        update({ sessionUpdate: "tool_call" }),
        says('{"approve": '),
        says("true}"),
        credits,
        cut,
      ),
    );
    expect(await repo.run("", as("kiro"))).toMatchObject({ message: '{"approve": true}', usage: { credits: 0.75 } });
  });

  test("a refused key is seen though it exits 0", async () => {
    const repo = aRepository();
    repo.program("kiro-cli", prints({ type: "runError", data: { message: "Authentication failed" } }));
    expect((await repo.run("", as("kiro"))).failure).toMatchObject({
      kind: "auth",
      message: expect.stringContaining("KIRO_API_KEY"),
    });
  });
});

test.each([
  [
    "You exceeded your current quota, please check your plan and billing details. Please retry in 32.5s.",
    429,
    "rate-limit",
  ],
  ["You have exhausted your daily quota on this model.", 429, "usage-limit"],
  ["Not logged in · Please run /login", undefined, "auth"],
  ["stream disconnected before completion: error sending request", undefined, "outage"],
  ["The model `gpt-9` does not exist", 404, "setup"],
  ["TypeError: undefined is not a function", undefined, "crash"],
])("the error %j with status %s is of the kind %s", (text, status, kind) => {
  expect(failureOf(AGENTS.gemini, { text, status }, false).kind).toBe(kind);
});

test("the price table knows each preset model that is priced by its name, and prices a long run as short requests", async () => {
  const price = await loadPrices();
  for (const { cheap, mid, top } of [AGENTS.codex.models, AGENTS.copilot.models, AGENTS.opencode.models]) {
    for (const model of [cheap, mid, top])
      expect(price(model, { input: 1000, output: 10 }).costUsd, model).toBeGreaterThan(0);
  }
  expect(price("gpt-5.4", { input: 2e6, cacheRead: 1e6, output: 1e5 }).costUsd).toBeCloseTo(2.5 + 0.25 + 1.5);
});
