import * as z from "zod";
import { readJson, refuseNewer } from "../../core/model/ledger-text.ts";
import { Refusal } from "../../core/model/refusal.ts";
import { Iterations, Mode } from "../../core/model/task.ts";
import { readText, writeWhole } from "./files.ts";
import type { Folder } from "./folder.ts";

const JOB_VERSION = 1;

export const Workflow = z.enum(["commit", "push", "pr", "pr-merge"]);
export type Workflow = z.infer<typeof Workflow>;

export const proposes = ({ git }: Choices): boolean => git === "pr" || git === "pr-merge";

/** What the user chose on the command line. It is kept, so that `resume` needs no flags. */
export const Choices = z
  .object({
    agent: z.string(),
    agentCommand: z.string(),
    verify: z.array(z.string()),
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
const Job = z.object({
  version: z.literal(JOB_VERSION),
  key: z.string(),
  /** Of the text in `task.md`. Other text there is another task. */
  hash: z.string().optional(),
  choices: Choices,
  /** The branch that was checked out when the work began, and the pull request's own. */
  branches: z.object({ base: z.string(), proposed: z.string() }).optional(),
  messages: z.array(z.object({ id: z.string(), text: z.string(), at: z.number() })).default([]),
  /** What `feedback.md` may hold that is not news: two texts while one is being replaced by the other. */
  feedback: z.array(z.string()).default([]),
  /** Ids of the latest notes that were shown. */
  notes: z.array(z.string()).default([]),
  /** For an item that a plan sent to another repository. */
  filed: z.object({ repo: z.string(), marker: z.string() }).optional(),
});
export type Job = z.infer<typeof Job>;

export const newJob = (key: string, choices: Choices): Job => Job.parse({ version: JOB_VERSION, key, choices });

export const damaged = (path: string) =>
  new Refusal(`${path} is damaged. Your commits are safe. Start the task afresh with \`ralph init --force\`.`);

export function loadJob(folder: Folder): Job | undefined {
  const text = readText(folder.job);
  if (text === undefined) return undefined;
  const data = readJson(text);
  refuseNewer("task", data, JOB_VERSION);
  const job = Job.safeParse(data).data;
  if (!job) throw damaged(folder.job);
  return job;
}

export const saveJob = (folder: Folder, job: Job): void => writeWhole(folder.job, JSON.stringify(job));

/** Adds a message from the user. The caller saves the job. */
export function tell(job: Job, text: string): void {
  job.messages.push({ id: `m${job.messages.length + 1}`, text, at: Date.now() });
}
