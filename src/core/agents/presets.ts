import * as z from "zod";
import type { Tier } from "./clis/agent.ts";

/** A class of model, for which each agent has a model of its own. */
export interface ModelLevel {
  tier: Tier;
  effort?: "low" | "full";
}

export const Preset = z.enum(["standard", "economic", "strong-gate", "fast", "frontier"]);

interface Models {
  planner: ModelLevel;
  ladder: ModelLevel[];
  reviewer: ModelLevel;
  escalates: boolean;
}

const cheap: ModelLevel = { tier: "cheap" };
const mid: ModelLevel = { tier: "mid" };
const top: ModelLevel = { tier: "top" };

export const PRESETS: Record<z.infer<typeof Preset>, Models> = {
  standard: { planner: top, ladder: [mid, top], reviewer: mid, escalates: true },
  economic: { planner: mid, ladder: [cheap, mid, top], reviewer: mid, escalates: true },
  "strong-gate": { planner: top, ladder: [cheap, mid, top], reviewer: top, escalates: true },
  fast: { planner: mid, ladder: [{ ...mid, effort: "low" }], reviewer: cheap, escalates: false },
  frontier: { planner: top, ladder: [top, { ...top, effort: "full" }], reviewer: top, escalates: true },
};

/** With `agent: mixed`, one vendor's work is judged by another's model. */
export const MIXED = { builds: "claude", reviews: "codex" } as const;
