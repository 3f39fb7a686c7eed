import type { AgentName } from "../../core/model/order.ts";
import type { Agent } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { kiro } from "./kiro.ts";
import { opencode } from "./opencode.ts";

export const AGENTS: Record<AgentName, Agent> = { claude, codex, copilot, gemini, opencode, kiro };
