import { castingFor } from "../core/agents/casting.ts";
import type { AgentName } from "../core/model/order.ts";
import type { Settings } from "../core/model/settings.ts";
import { Role } from "../core/model/task.ts";

/** The secrets that can pay for each agent. One of them is enough. */
export const MODEL_KEYS: Record<AgentName, string[]> = {
  claude: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
  codex: ["CODEX_API_KEY", "CODEX_ACCESS_TOKEN"],
  copilot: ["COPILOT_GITHUB_TOKEN"],
  gemini: ["GEMINI_API_KEY"],
  opencode: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  kiro: ["KIRO_API_KEY"],
};

/** The named agents that play some role. */
export function agentsOf(settings: Settings): AgentName[] {
  const agents = Role.options.map((role) => castingFor(settings, role, 0).agent);
  return [...new Set(agents.filter((agent) => typeof agent === "string"))];
}
