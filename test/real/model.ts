import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { aProvider } from "../worker/meter/provider.ts";
import { AGENT_PATH, aFolder, NPM_TOOLS } from "./tools.ts";

export const REAL_AGENTS = ["claude", "codex", "copilot", "gemini", "opencode"] as const;
type RealAgent = (typeof REAL_AGENTS)[number];

export const DUMMY_KEY = "dummy-key-for-the-mock-model";
export const COMPLETE = { say: "Done.\n<promise>COMPLETE</promise>" };
export const APPROVE = { say: '{"approve": true, "findings": []}' };

/** What the model does next, whatever a CLI calls its tools. */
export type Move =
  | { say: string }
  | { shell: string }
  | { write: string }
  | { read: string }
  | { skill: string }
  | { delegate: string }
  | { status: number };

interface Conversation {
  /** Everything that the CLI sent, as JSON. */
  text: string;
  /** How many tool results have come since the model last spoke. */
  step: number;
}

type Call = [name: string, input: object];
const content = "written\n";
const TOOLS: Record<
  RealAgent,
  Record<"shell" | "write" | "read" | "skill" | "delegate", (argument: string) => Call>
> = {
  claude: {
    shell: (command) => ["Bash", { command }],
    write: (file_path) => ["Write", { file_path, content }],
    read: (file_path) => ["Read", { file_path }],
    skill: (skill) => ["Skill", { skill }],
    delegate: (prompt) => ["Agent", { description: "help", prompt, subagent_type: "general-purpose" }],
  },
  codex: {
    shell: (cmd) => ["exec_command", { cmd }],
    write: (path) => ["exec_command", { cmd: `echo written > ${path}` }],
    read: (path) => ["exec_command", { cmd: `cat ${path}` }],
    skill: (name) => ["exec_command", { cmd: `cat .agents/skills/${name}/SKILL.md` }],
    delegate: (message) => ["spawn_agent", { task_name: "help", message, fork_turns: "none" }],
  },
  copilot: {
    shell: (command) => ["bash", { command, description: "run" }],
    write: (path) => ["create", { path, file_text: content }],
    read: (path) => ["view", { path }],
    skill: (skill) => ["skill", { skill }],
    delegate: (prompt) => ["task", { name: "help", description: "help", prompt, agent_type: "general-purpose" }],
  },
  gemini: {
    shell: (command) => ["run_shell_command", { command }],
    write: (file_path) => ["write_file", { file_path, content }],
    read: (file_path) => ["read_file", { file_path }],
    skill: (name) => ["activate_skill", { name }],
    delegate: (prompt) => ["invoke_agent", { agent_name: "generalist", prompt }],
  },
  opencode: {
    shell: (command) => ["bash", { command, description: "run" }],
    write: (filePath) => ["write", { filePath, content }],
    read: (filePath) => ["read", { filePath }],
    skill: (name) => ["skill", { name }],
    delegate: (prompt) => ["task", { description: "help", prompt, subagent_type: "general" }],
  },
};

/** Each response is 1,000 tokens in and 50 out, in every provider's words. */
const usage = {
  ...{ input_tokens: 1000, output_tokens: 50, prompt_tokens: 1000, completion_tokens: 50 },
  ...{ promptTokenCount: 1000, candidatesTokenCount: 50, totalTokenCount: 1050 },
};

function responseTo(agent: RealAgent, move: Move) {
  if ("say" in move) return { content: move.say, usage };
  if ("status" in move) return { status: move.status, error: { type: "api_error", message: "Refused." } };
  const [[tool, argument]] = Object.entries(move);
  const [name, input] = TOOLS[agent][tool](argument);
  return { toolCalls: [{ name, arguments: JSON.stringify(input) }], usage };
}

/** The variables that point a CLI at the mock, as they would at a gateway. */
function wiring(agent: RealAgent, url: string): { secrets: Record<string, string>; env: Record<string, string> } {
  const home = aFolder();
  mkdirSync(join(home, ".gemini"));
  const auth = { security: { auth: { selectedType: "gemini-api-key" } }, general: { maxAttempts: 1 } };
  writeFileSync(join(home, ".gemini", "settings.json"), JSON.stringify(auth));
  const provider = `name="mock"\nbase_url="${url}/v1"\nenv_key="CODEX_API_KEY"\nrequest_max_retries=0\nstream_max_retries=0`;
  writeFileSync(join(home, "config.toml"), `model_provider="mock"\n[model_providers.mock]\n${provider}\n`);
  const opencode = { provider: { anthropic: { options: { baseURL: `${url}/v1` } } } };
  const [key, env] = {
    claude: ["ANTHROPIC_API_KEY", { ANTHROPIC_BASE_URL: url, CLAUDE_CODE_MAX_RETRIES: "0" }],
    codex: ["CODEX_API_KEY", { CODEX_HOME: home }],
    copilot: ["COPILOT_PROVIDER_API_KEY", { COPILOT_OFFLINE: "true", COPILOT_PROVIDER_BASE_URL: `${url}/v1` }],
    gemini: ["GEMINI_API_KEY", { GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_HOME: home }],
    opencode: ["ANTHROPIC_API_KEY", { OPENCODE_CONFIG_CONTENT: JSON.stringify(opencode) }],
  }[agent] as [string, Record<string, string>];
  return { secrets: { [key]: DUMMY_KEY }, env: { ...env, PATH: AGENT_PATH } };
}

/** Codex keeps its sub-agents' tools in a namespace, which the mock cannot name. */
async function withToolNamespace(mockUrl: string): Promise<string> {
  const relay = await aProvider(async (reply, n) => {
    const { url, method, body } = relay.requests[n - 1];
    const answer = await fetch(mockUrl + url, { method, body: body || undefined });
    const text = (await answer.text()).replaceAll('"name":"spawn_agent"', '"namespace":"collaboration",$&');
    reply.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(text);
  });
  onTestFinished(relay.close);
  return relay.url;
}

/** A model on loopback that follows a script, for one real CLI. */
export async function aModel(agent: RealAgent, script: (conversation: Conversation) => Move) {
  const { LLMock } = await import(join(NPM_TOOLS, "@copilotkit/aimock/dist/index.js"));
  const mock = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
  const heard: string[] = [];
  mock.addFixture({
    match: {},
    response(request: { messages: { role: string; tool_calls?: unknown[] }[] }) {
      const { messages } = request;
      const spoke = messages.findLastIndex(({ role, tool_calls }) => role === "assistant" && !tool_calls?.length);
      const step = messages.slice(spoke + 1).filter(({ role }) => role === "tool").length;
      heard.push(JSON.stringify(request));
      return responseTo(agent, script({ text: JSON.stringify(request), step }));
    },
  });
  await mock.start();
  onTestFinished(() => mock.stop());
  const { secrets, env } = wiring(agent, agent === "codex" ? await withToolNamespace(mock.url) : mock.url);
  return { url: mock.url, heard, secrets, env, everything: { ...secrets, ...env } };
}

/** Makes these moves one after the other, and then repeats the last. */
export const inTurn =
  (...moves: Move[]) =>
  ({ step }: Conversation) =>
    moves[Math.min(step, moves.length - 1)];
