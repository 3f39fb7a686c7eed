import type { AgentName } from "../model/order.ts";
import type { Settings } from "../model/settings.ts";

type Tier = "cheap" | "mid" | "top";

/** A place in a preset, which each agent fills with a model of its own. */
export interface Seat {
  tier: Tier;
  effort?: "low" | "full";
}

interface Preset {
  planner: Seat;
  ladder: Seat[];
  reviewer: Seat;
  escalates: boolean;
}

const cheap: Seat = { tier: "cheap" };
const mid: Seat = { tier: "mid" };
const top: Seat = { tier: "top" };

export const PRESETS: Record<Settings["preset"], Preset> = {
  standard: { planner: top, ladder: [mid, top], reviewer: mid, escalates: true },
  economic: { planner: mid, ladder: [cheap, mid, top], reviewer: mid, escalates: true },
  "strong-gate": { planner: top, ladder: [cheap, mid, top], reviewer: top, escalates: true },
  fast: { planner: mid, ladder: [{ ...mid, effort: "low" }], reviewer: cheap, escalates: false },
  frontier: { planner: top, ladder: [top, { ...top, effort: "full" }], reviewer: top, escalates: true },
};

/** `efforts` is absent where the CLI has no such setting. */
type Lineup = Record<Tier, string> & { efforts?: { low: string; full: string } };

const efforts = { low: "low", full: "max" };

export const LINEUPS: Record<AgentName, Lineup> = {
  claude: { cheap: "haiku", mid: "sonnet", top: "opus", efforts },
  // The newest that the price table knows: Codex reports only tokens, and a budget needs dollars.
  codex: { cheap: "gpt-6-luna", mid: "gpt-6.1-sol", top: "gpt-6-astra", efforts },
  copilot: { cheap: "claude-haiku-5.5", mid: "claude-sonnet-5.5", top: "claude-opus-5.5", efforts },
  gemini: { cheap: "flash-lite", mid: "flash", top: "pro" },
  opencode: {
    cheap: "anthropic/claude-haiku-5-5",
    mid: "anthropic/claude-sonnet-5-5",
    top: "anthropic/claude-opus-5-5",
    efforts,
  },
  kiro: { cheap: "claude-haiku-5.5", mid: "claude-sonnet-5.5", top: "claude-opus-5.5", efforts },
};

/** With `agent: mixed`, one vendor's work is judged by another's model. */
export const MIXED = { builds: "claude", reviews: "codex" } as const;
