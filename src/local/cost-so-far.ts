import { join } from "node:path";
import { Usage } from "../core/formats/result.ts";
import { readJson } from "../core/formats/versions.ts";
import { notedUsage } from "../worker/journal.ts";
import { stateDirOf } from "../worker/state-files.ts";
import { readText } from "../worker/tree/files.ts";

const MAX_USAGE_BYTES = 1000;

/** What the agent that runs in a clone has spent: the meter's count or its own `usage.json`, whichever is more. */
export function costSoFar(dir: string): number | undefined {
  const { costUsd, estimateUsd } = notedUsage(dir);
  const own = Usage.safeParse(readJson(readText(join(stateDirOf(dir), "usage.json"), MAX_USAGE_BYTES) ?? "")).data;
  const known = [costUsd ?? estimateUsd, own?.costUsd].filter((usd) => usd !== undefined);
  return known.length ? Math.max(...known) : undefined;
}
