import * as z from "zod";
import { AgentName } from "./order.ts";
import { Iterations, Mode } from "./task.ts";
import { DAY, parseDuration } from "./time.ts";

const duration = (fallback: string, least = 0) =>
  z
    .preprocess((value) => (value === 0 ? "0s" : value), z.string("must be a duration such as 30s, 10m or 2h"))
    .transform(parseDuration)
    .pipe(
      z
        .number("must be a duration such as 30s, 10m or 2h")
        .min(least, "must be longer than zero")
        .max(7 * DAY, "must be at most 7d"),
    )
    .prefault(fallback);

const text = z.string().max(20_000);
const names = z.array(z.string().min(1).max(500)).max(200).default([]);
const count = (most: number) => z.int().min(1).max(most);
export const MAX_BUDGET_USD = 100_000;
const dollars = z.number().positive().max(MAX_BUDGET_USD);

const CommandAgent = z.strictObject({ command: text.min(1) });

const RoleSettings = z
  .strictObject({
    agent: z.union([AgentName, CommandAgent]).optional(),
    model: text.optional(),
    effort: text.optional(),
    prompt: text.optional(),
  })
  .optional();

const Loop = z.strictObject({
  name: z.string().regex(/^[a-z0-9][\w-]{0,39}$/i, "must be up to 40 letters, digits, - and _"),
  cron: z.string().max(200),
  timezone: z.string().max(100).default("UTC"),
  prompt: text.optional(),
  tasks: text.optional(),
  backlog: z.boolean().default(false),
  mode: Mode.default("implement"),
  iterations: Iterations.default("until-complete"),
  budget: dollars.optional(),
  notify: names,
  autoMerge: z.boolean().default(false),
});
export type Loop = z.infer<typeof Loop>;

/** `.github/ralph.yml`. Durations come out in milliseconds. */
export const Settings = z.strictObject({
  agent: z.union([z.enum([...AgentName.options, "mixed"]), CommandAgent]).default("claude"),
  preset: z.enum(["standard", "economic", "strong-gate", "fast", "frontier"]).default("standard"),
  models: z.array(z.string().min(1).max(200)).min(1).max(10).optional(),
  escalateOnPlateau: z.boolean().optional(),
  roles: z
    .strictObject({ builder: RoleSettings, reviewer: RoleSettings, planner: RoleSettings, researcher: RoleSettings })
    .default({}),
  setup: text.default(""),
  gates: z
    .array(z.strictObject({ pathPrefix: text.default(""), command: text.min(1), timeout: duration("10m", 1) }))
    .max(50)
    .default([]),
  maxAttempts: count(100).default(3),
  maxIterations: count(100_000).default(25),
  maxParallel: count(5).default(1),
  maxRunning: count(1000).default(5),
  iterationTimeout: duration("45m", 1),
  budget: z
    .strictObject({ iteration: dollars.default(10), task: dollars.default(25), day: dollars.default(100) })
    .prefault({}),
  ci: z
    .strictObject({
      required: names,
      ignore: names,
      human: names,
      settle: duration("30s"),
      startDeadline: duration("10m"),
      deadline: duration("3h", 1),
    })
    .prefault({}),
  review: z
    .strictObject({
      when: z.enum(["each", "end", "never"]).default("each"),
      panel: z.array(z.string().min(1).max(200)).max(8).default([]),
    })
    .prefault({}),
  pr: z
    .strictObject({
      labels: names,
      reviewers: names,
      footer: z.string().max(2000).default(""),
      draft: z.boolean().default(true),
      ready: z.boolean().default(true),
      signoff: z.boolean().default(false),
    })
    .prefault({}),
  autoMerge: z.boolean().default(false),
  mergeMethod: z.enum(["squash", "merge", "rebase"]).default("squash"),
  protect: names,
  unprotect: names,
  env: names,
  skills: names,
  repos: names,
  loops: z.array(Loop).max(20).default([]),
});
export type Settings = z.infer<typeof Settings>;

/** With problems, `settings` holds the defaults. Each problem is a sentence that names its line and its fix. */
export interface SettingsRead {
  settings: Settings;
  problems: string[];
}
