import { agentChoiceFor, topRung } from "../core/agents/agent-choice.ts";
import { type AgentName, AGENTS } from "../core/agents/clis/index.ts";
import { cloudOf } from "../core/agents/clouds.ts";
import { Role } from "../core/agents/roles.ts";
import type { Settings } from "../core/settings/settings.ts";

export const EVERY_MODEL_KEY = [...new Set(Object.values(AGENTS).flatMap(({ keys }) => keys))];

/** The secrets with which an agent can sign in, the usual one first. One of them is enough. */
export interface AgentKeys {
  agent: AgentName;
  keys: string[];
  subscriptions: string[];
}

/** One for each named agent, or each of its providers, that plays some role. One that `env` sends to a cloud needs none. */
export function agentKeysOf(settings: Settings, env: Record<string, string> = {}): AgentKeys[] {
  const rungs = Array.from({ length: topRung(settings) + 1 }, (_, rung) => rung);
  const needed = Role.options
    .flatMap((role) => rungs.map((rung) => agentChoiceFor(settings, role, rung)))
    .flatMap(({ agent, model }) => {
      if (typeof agent !== "string" || cloudOf(AGENTS[agent], env)) return [];
      const known = AGENTS[agent];
      return { agent, keys: known.keysFor?.(model) ?? known.keys, subscriptions: known.subscriptions ?? [] };
    })
    .filter(({ keys }) => keys.length > 0);
  return [...new Map(needed.map((entry) => [`${entry.agent} ${entry.keys.join()}`, entry])).values()];
}
