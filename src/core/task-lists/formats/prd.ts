import * as z from "zod";
import { sanitizeLine } from "../../text/sanitize.ts";
import { firstIssue, type Entry, type Mark, type Problem } from "../entry.ts";
import { MAX_JSON_DEPTH, MAX_LIST_TASKS } from "../limits.ts";
import { locateValues, MAX_KEY } from "./json-values.ts";
import { tagIn, withSubtasks } from "./task-master.ts";

const LISTS = ["userStories", "stories", "user_stories", "tasks", "features", "items"];
const DONE = /^(?:done|completed?|closed|finished|passed|passing|merged|true|yes)$/i;
const SKIPPED = /^(?:skipped|cancell?ed|deferred|dropped|won'?t.?(?:do|fix))$/i;
const RANKS = ["critical", "high", "medium", "low"];

const label = z.union([z.string(), z.number()], "must be text or a number").transform(String);
const many = <T extends z.ZodType>(one: T) =>
  z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(one)).nullish();
const texts = many(z.unknown().transform((value) => (typeof value === "string" ? value : JSON.stringify(value))));
const flag = z.union([z.boolean(), z.enum(["true", "false"])], "must be true or false").nullish();

const Story = z.object({
  id: label.nullish(),
  title: z.string().nullish(),
  name: z.string().nullish(),
  description: z.string().nullish(),
  details: texts,
  notes: texts,
  testStrategy: texts,
  acceptanceCriteria: texts,
  acceptance_criteria: texts,
  steps: texts,
  priority: label.nullish(),
  passes: flag,
  done: flag,
  completed: flag,
  status: z.string().nullish(),
  optional: z.boolean().nullish(),
  dependsOn: many(label),
  depends_on: many(label),
  dependencies: many(label),
  files: texts,
  repo: z.string().nullish(),
  research: z.boolean().nullish(),
});
type Story = z.infer<typeof Story>;
const Task = Story.extend({ subtasks: z.array(Story).optional() });
type Task = z.infer<typeof Task>;
/** Subtasks without a status could not be ticked, so their task stays one item. */
const HasSubtasks = z.object({ subtasks: z.array(z.object({ status: z.string() })) });

/** `prd.json`: `userStories` with `passes` and `priority`, or `stories` with `status`. Task Master's `tasks.json` too. */
export function readPrd(path: string, text: string): Entry[] | Problem | undefined {
  if (!/\.json$/i.test(path) && !/^\s*\{\s*"/.test(text)) return undefined;
  const json = text.replace(/^\ufeff/, " ");
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    return { problem: `It is not valid JSON (${sanitizeLine((error as Error).message, 200)}). Correct it.` };
  }
  const found = listIn(Object(data) as Record<string, unknown>);
  if ("problem" in found) return found;
  const { at, list, note } = found;
  const places = locateValues(json, 6);
  if (!places) return { problem: `It is nested more than ${MAX_JSON_DEPTH} levels deep. Flatten it.` };
  const isTaskMaster = at.endsWith("tasks/");
  const read = (story: Story, path: string) =>
    entryOf(story, (field) => places.get(`${at}${path}/${field}`), isTaskMaster ? "pending" : "open");
  const stories: { entry: Entry; rank: number }[] = [];
  for (const [index, value] of list.slice(0, MAX_LIST_TASKS + 1).entries()) {
    const { data: story, error } = (isTaskMaster && HasSubtasks.safeParse(value).success ? Task : Story).safeParse(
      value,
    );
    if (!story) return { problem: `Story ${index + 1} cannot be read (${firstIssue(error)}). Correct it.` };
    const entry = { ...read(story, `${index}`), note };
    const subtasks =
      (story as Task).subtasks?.map((subtask, place) => read(subtask, `${index}/subtasks/${place}`)) ?? [];
    if ([entry, ...subtasks].some(({ title }) => !title.trim()))
      return {
        problem: `Story ${index + 1}${entry.title.trim() && " has a subtask that"} has no title. Give it a \`title\`.`,
      };
    stories.push({ entry: withSubtasks(entry, subtasks), rank: rankOf(story.priority ?? "") });
  }
  return stories.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}

/** The stories, and the path at which they stand. */
function listIn(data: Record<string, unknown>): { at: string; list: unknown[]; note?: string } | Problem {
  if (Array.isArray(data)) return { at: "", list: data };
  const key = LISTS.find((name) => Array.isArray(data[name]));
  if (key) return { at: `${key}/`, list: data[key] as unknown[] };
  const tagged = tagIn(data) ?? {
    problem: "It has no tasks. Put them in a list named `userStories`, `stories` or `tasks`.",
  };
  return "problem" in tagged
    ? tagged
    : { at: `${tagged.tag.slice(0, MAX_KEY)}/tasks/`, list: tagged.tasks, note: tagged.note };
}

function entryOf(
  story: Story,
  place: (field: string) => { start: number; end: number } | undefined,
  open: string,
): Entry {
  const marks = (["passes", "done", "completed", "status"] as const).flatMap((field): Mark[] => {
    const at = place(field);
    const words = field === "status" ? { on: '"done"', off: `"${open}"` } : { on: "true", off: "false" };
    return at ? [{ ...at, ...words, ticked: DONE.test(String(story[field]).trim()) }] : [];
  });
  const tests = story.testStrategy?.filter(Boolean).map((text) => `Test strategy: ${text}`) ?? [];
  const title = story.title ?? story.name;
  return {
    label: story.id ?? undefined,
    title: title ?? story.description ?? "",
    detail: [title && story.description, ...(story.details ?? []), ...(story.notes ?? []), ...tests]
      .filter(Boolean)
      .join("\n\n"),
    criteria: story.acceptanceCriteria ?? story.acceptance_criteria ?? story.steps ?? [],
    done: marks[0]?.ticked ?? false,
    optional: story.optional ?? SKIPPED.test(story.status ?? ""),
    marks,
    children: [],
    sections: [],
    needs: story.dependsOn ?? story.depends_on ?? story.dependencies ?? undefined,
    files: story.files ?? undefined,
    repo: story.repo ?? undefined,
    research: story.research ?? undefined,
  };
}

/** Lowest first: `1`, `P0` or `high`. A story without a priority goes last. */
function rankOf(priority: string): number {
  const named = RANKS.indexOf(priority.toLowerCase());
  const rank = named < 0 ? parseFloat(priority.replace(/^p/i, "")) : named;
  return Number.isFinite(rank) ? rank : Number.MAX_SAFE_INTEGER;
}
