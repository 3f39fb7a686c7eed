import * as z from "zod";
import { Preset } from "../../core/agents/presets.ts";
import { parseStored } from "../../core/formats/versions.ts";
import { PermanentError } from "../../core/errors.ts";
import { Iterations, Mode } from "../../core/task/names.ts";
import { readText, writeWhole } from "./files.ts";
import type { Folder } from "./folder.ts";

const INPUT_VERSION = 1;

export const Workflow = z.enum(["commit", "push", "pr", "pr-merge"]);
export type Workflow = z.infer<typeof Workflow>;

export const opensPullRequest = ({ git }: Choices): boolean => git === "pr" || git === "pr-merge";

export const isBacklog = ({ tasks, iterations }: Choices): boolean => tasks !== undefined && iterations === "infinite";

/** What the user chose on the command line. It is kept, so that `resume` needs no flags. */
export const Choices = z
  .object({
    agent: z.string(),
    agentCommand: z.string(),
    preset: Preset,
    model: z.string(),
    verify: z.array(z.string()),
    proof: z.string(),
    tasks: z.string(),
    plan: z.boolean(),
    mode: Mode,
    iterations: Iterations,
    git: Workflow,
    keepContext: z.boolean(),
    maxAttempts: z.int(),
    maxIterations: z.int(),
    maxParallel: z.int(),
    budget: z.number(),
    review: z.enum(["each", "end", "never"]),
    also: z.array(z.string()),
  })
  .partial();
export type Choices = z.infer<typeof Choices>;

/** The user's side of a task: what an issue and its comments are on GitHub. */
const TaskInput = z.object({
  version: z.literal(INPUT_VERSION),
  key: z.string(),
  /** Of the text in `task.md`. Other text there is another task. */
  hash: z.string().optional(),
  choices: Choices,
  /** The branch that was checked out when the work began, and the pull request's own. */
  branches: z.object({ base: z.string(), proposed: z.string() }).optional(),
  messages: z.array(z.object({ id: z.string(), text: z.string(), at: z.number() })).default([]),
  /** What `feedback.md` may hold that the user did not write: two texts while one is being replaced by the other. */
  feedback: z.array(z.string()).default([]),
  /** Ids of the latest notes that were shown. */
  notes: z.array(z.string()).default([]),
  /** The latest commit that `--git push` is known to have sent. */
  pushed: z.string().optional(),
  /** For an item that a plan sent to another repository. */
  filed: z.object({ repo: z.string(), marker: z.string() }).optional(),
});
export type TaskInput = z.infer<typeof TaskInput>;

export const newInput = (key: string, choices: Choices): TaskInput =>
  TaskInput.parse({ version: INPUT_VERSION, key, choices });

export const damaged = (path: string) =>
  new PermanentError(`${path} is damaged. Your commits are safe. Start the task afresh with \`ralph init --force\`.`);

export function loadInput(folder: Folder): TaskInput | undefined {
  const text = readText(folder.input);
  if (text === undefined) return undefined;
  const input = parseStored("task", TaskInput, INPUT_VERSION, text);
  if (!input) throw damaged(folder.input);
  return input;
}

export const saveInput = (folder: Folder, input: TaskInput): void => writeWhole(folder.input, JSON.stringify(input));

/** Adds a message from the user. The caller saves the input. */
export function addMessage(input: TaskInput, text: string): void {
  input.messages.push({ id: `m${input.messages.length + 1}`, text, at: Date.now() });
}
