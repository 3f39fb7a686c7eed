import * as z from "zod";
import { Preset } from "../agents/presets.ts";
import { Role, ROLES } from "../agents/roles.ts";
import { checkCron, checkLoopNames, checkLoopWork, checkTimezone, checkVariable } from "./checks.ts";
import { AgentName } from "../formats/order.ts";
import { Iterations, Mode } from "../task/names.ts";
import { DAY, parseDuration } from "../time.ts";

export const SETTINGS_FILE = ".github/ralph.yml";
export const MAX_BUDGET_USD = 100_000;

/** What git allows, but for characters that no ordinary branch has. */
export const BRANCH_NAME = /^(?![-./])(?!.*(?:[./]\.|\/\/|[./]$|\.lock$))[^\0- ~^:?*[\\{}<>`\x7f]{1,200}$/;

const DURATION = "a duration such as 30s, 10m or 2h";
const duration = (fallback: string, least = 0) =>
  z
    .preprocess((value) => (value === 0 || value === "0" ? "0s" : value), z.string())
    .transform(parseDuration)
    .pipe(
      z
        .number()
        .refine((ms) => ms >= least, "must be longer than zero")
        .refine((ms) => ms <= 7 * DAY, "must be at most 7d"),
    )
    .prefault(fallback)
    .meta({ title: DURATION, type: ["string", "integer"], maximum: 0, pattern: "^(0|[0-9.]+ ?(ms|s|m|h|d))$" });

const text = z.string().max(20_000);
const name = z.string().min(1).max(500);
const list = (of: z.ZodString) => z.array(of).max(200).default([]);
const names = list(name);
const count = (most: number) => z.int().min(1).max(most);
const dollars = z.number().positive().max(MAX_BUDGET_USD);
const flag = (fallback: boolean) => z.boolean().default(fallback);

const CommandAgent = z.strictObject({
  command: text.min(1).describe("A shell command that reads the prompt on standard input."),
});

const RoleSettings = z
  .strictObject({
    agent: z.union([AgentName, CommandAgent]).optional().describe("The agent for this role."),
    model: text.optional().describe("The model for this role."),
    effort: text.optional().describe("The reasoning effort, in the agent's own words."),
    prompt: text.optional().describe("Your own instructions for this role."),
  })
  .optional();

const Roles = z.strictObject(
  Object.fromEntries(Role.options.map((role) => [role, RoleSettings.describe(ROLES[role].description)])) as Record<
    Role,
    typeof RoleSettings
  >,
);

const Gate = z.strictObject({
  pathPrefix: text.default("").describe("The gate runs when a changed path starts with this. Empty means any path."),
  command: text.min(1).describe("A shell command, run in the repository's root, that must exit with 0."),
  timeout: duration("10m", 1).describe("How long the gate may run."),
});

const Budget = z.strictObject({
  iteration: dollars.default(10).describe("Dollars for one iteration."),
  task: dollars.default(25).describe("Dollars for one task. A task that has spent them is blocked."),
  day: dollars.default(100).describe("Dollars for the repository in one UTC day. Work then waits for the next day."),
});

const Ci = z.strictObject({
  required: names.describe("Checks that must be present and pass, besides those that the branch's rules require."),
  ignore: names.describe("Checks that do not count."),
  human: names.describe("Checks that only a person can satisfy. They spend no attempt, and hold only the merge."),
  settle: duration("30s").describe("The quiet time after the last check, since checks can appear late."),
  startDeadline: duration("10m").describe("How long to wait for an expected check to appear."),
  deadline: duration("3h", 1).describe("How long to wait for CI before the task is blocked."),
});

const Review = z.strictObject({
  when: z.enum(["each", "end", "never"]).default("each").describe("Review each item, only the end result, or never."),
  panel: z.array(name.max(200)).max(8).default([]).describe("One reviewer for each named focus, such as security."),
  bots: names.describe("Logins, such as name[bot], whose findings count as a reviewer's."),
});

const Proof = z.strictObject({
  command: text.default("").describe("The test command, which may hold {files}. Without one, nothing is proven."),
  tests: names.describe("Globs of the test files. By default, the usual places."),
  timeout: duration("10m", 1).describe("How long one run of the command may take."),
});

const Merge = z.strictObject({
  paths: names.describe("Auto-merge only changes that lie within these prefixes or globs."),
  maxLines: count(1_000_000).nullable().default(null).describe("Auto-merge only changes of at most this many lines."),
  proven: flag(false).describe("Auto-merge only changes whose proof is `proven`."),
  oneAtATime: flag(true).describe("Without a merge queue, merge only after CI has passed with the current base."),
  watch: flag(true).describe("Open a revert when one of Ralph's merges turns the base red."),
});

const PullRequest = z.strictObject({
  labels: names.describe("Labels for the pull request."),
  reviewers: names.describe("Who is asked for a review."),
  footer: z.string().max(2000).default("").describe("Text for the end of the description."),
  draft: flag(true).describe("Open it as a draft."),
  ready: flag(true).describe("Take it out of draft when the work is done."),
  signoff: flag(false).describe("Add a Signed-off-by line to each commit."),
});

const Loop = z
  .strictObject({
    name: z
      .string()
      .regex(/^[A-Za-z0-9][\w-]{0,39}$/)
      .meta({ title: "up to 40 ASCII letters, digits, - and _", description: "A name that no other loop has." }),
    cron: z.string().max(200).superRefine(checkCron).describe("When it is due, as five cron fields."),
    timezone: z.string().max(100).superRefine(checkTimezone).default("UTC").describe("The IANA time zone of the cron."),
    prompt: text.optional().describe("What to do. Give exactly one of prompt, tasks and backlog."),
    tasks: text.optional().describe("A task file or spec folder to work through."),
    backlog: flag(false).describe("Start the issues labelled ralph:nightly."),
    mode: Mode.default("implement").describe("Change the code, or only write specs and tasks."),
    iterations: Iterations.default("until-complete").describe("When one run of the loop ends. The caps always hold."),
    budget: dollars.optional().describe("Dollars for one run of the loop, in place of budget.task."),
    notify: names.describe("Who is mentioned in the summary at the end."),
    autoMerge: flag(false).describe("Merge this loop's pull requests when they are done."),
    handOver: flag(false).describe("Once its research is merged, start the task list that it wrote."),
  })
  .superRefine(checkLoopWork);
export type Loop = z.infer<typeof Loop>;

/** `.github/ralph.yml`. Durations come out in milliseconds. A `title` says what a value must look like. */
export const Settings = z.strictObject({
  agent: z
    .union([z.enum([...AgentName.options, "mixed"]), CommandAgent])
    .default("claude")
    .describe("The coding agent, or your own command."),
  preset: Preset.default("standard").describe("Which models play which role."),
  models: z.array(name.max(200)).min(1).max(10).optional().describe("The builder's ladder of models, lowest first."),
  escalateOnPlateau: z.boolean().optional().describe("Go one model up when the same failure comes twice running."),
  roles: Roles.default({}).describe("Choices for single roles, which win over the preset."),
  setup: text.default("").describe("A shell command that runs before the agent, such as npm ci."),
  gates: z.array(Gate).max(50).default([]).describe("Your own checks, run after the agent and before CI."),
  maxAttempts: count(100).default(3).describe("Rejected results before an item is blocked."),
  maxIterations: count(100_000).default(25).describe("Agent runs for a task, plus 5 for each item after the first."),
  maxParallel: count(5).default(1).describe("Items of one task that run at once."),
  maxRunning: count(1000).default(5).describe("Tasks of the repository that run at once. The others queue."),
  iterationTimeout: duration("45m", 1).describe("How long the agent may run in one iteration."),
  budget: Budget.prefault({}).describe("Caps on spend."),
  ci: Ci.prefault({}).describe("How CI is read."),
  review: Review.prefault({}).describe("Review by a second agent."),
  proof: Proof.prefault({}).describe("Running the tests with and without the change."),
  pr: PullRequest.prefault({}).describe("The pull request."),
  autoMerge: flag(false).describe("Merge every finished task, as the label ralph:automerge does for one."),
  mergeMethod: z.enum(["squash", "merge", "rebase"]).default("squash").describe("How Ralph merges."),
  merge: Merge.prefault({}).describe("What auto-merge may merge, and how."),
  base: z
    .string()
    .refine((branch) => branch === "" || BRANCH_NAME.test(branch), "must be the name of a branch")
    .default("")
    .describe("The branch that tasks start from and merge into. Empty means the default branch."),
  meter: flag(true).describe(
    "Count the spend in the agent's traffic to its provider, and keep the key from the agent.",
  ),
  dashboard: flag(false).describe("Keep one issue that shows every task and loop, and takes commands for them all."),
  lessons: flag(true).describe("Tell later tasks what the builders of merged work learned about this repository."),
  maxReady: count(1000)
    .nullable()
    .default(null)
    .describe("No new task starts by itself while this many pull requests wait for a person."),
  adopt: names.describe("Authors, such as dependabot[bot], whose red pull requests Ralph takes on."),
  protect: names.describe("More globs that the agent may not change."),
  unprotect: names.describe("Globs that the agent may change although they are protected."),
  env: list(name.superRefine(checkVariable)).describe("Names of more variables that the agent may see."),
  skills: names.describe("Folders that hold a SKILL.md."),
  repos: list(name.regex(/^[\w.-]+\/[\w.-]+$/).meta({ title: "a repository as OWNER/NAME" })).describe(
    "Repositories that this one may share a plan with.",
  ),
  loops: z.array(Loop).max(20).superRefine(checkLoopNames).default([]).describe("Work that starts on a schedule."),
});
export type Settings = z.infer<typeof Settings>;

/** With problems, `settings` holds the defaults. Each problem is a sentence that names its line and its fix. */
export interface SettingsRead {
  settings: Settings;
  problems: string[];
}
