import type { AgentChoice } from "../formats/order.ts";
import type { Settings } from "../settings/settings.ts";
import { AGENTS } from "./clis/index.ts";
import { MIXED, PRESETS, type ModelLevel } from "./presets.ts";
import { type Role, ROLES, writes } from "./roles.ts";

type Agent = AgentChoice["agent"];

/** The agent and model for a role. Builders and researchers climb a ladder, and stay on its top rung. */
export function agentChoiceFor(settings: Settings, role: Role, rung: number): AgentChoice {
  const ladder = ladderOf(settings, role);
  return ladder[Math.min(rung, topRung(settings), ladder.length - 1)] as AgentChoice;
}

/** The highest rung that a plateau can lead to. */
export function topRung(settings: Settings): number {
  const escalates = settings.escalateOnPlateau ?? PRESETS[settings.preset].escalates;
  return escalates ? ladderOf(settings, "builder").length - 1 : 0;
}

function agentFor(settings: Settings, role: Role): Agent {
  const agent = settings.roles[role]?.agent ?? settings.agent;
  if (agent !== "mixed") return agent;
  return ROLES[role].answer === "review" ? MIXED.reviews : MIXED.builds;
}

/** Never empty. */
function ladderOf(settings: Settings, role: Role): AgentChoice[] {
  const agent = agentFor(settings, role);
  const own = settings.roles[role];
  const preset = PRESETS[settings.preset];
  const levels = { changes: preset.ladder, review: [preset.reviewer], plan: [preset.planner] }[ROLES[role].answer];

  // `models` names the builder's models, which mean nothing to another agent.
  const listed = writes(role) && same(agent, agentFor(settings, "builder")) ? settings.models : undefined;
  const models = own?.model ? [own.model] : listed;
  const choose = (level: ModelLevel | undefined, model?: string): AgentChoice => {
    const cli = typeof agent === "string" ? AGENTS[agent] : undefined;
    const effort = own?.effort ?? (level?.effort && cli?.efforts?.[level.effort]);
    return { agent, model: model ?? (level && cli?.models[level.tier]) ?? "", ...(effort && { effort }) };
  };
  if (models) return models.map((model) => choose(levels[0], model));

  // A rung that changes nothing would only put off "change your approach".
  return levels.map((level) => choose(level)).filter((choice, index, all) => !same(choice, all[index - 1]));
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
