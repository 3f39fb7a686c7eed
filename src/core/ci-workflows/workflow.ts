import { parseDocument, visit } from "yaml";
import * as z from "zod";

export const WORKFLOWS_FOLDER = ".github/workflows";

/** The text of one of the repository's files, by its path from the root. */
export type ReadFile = (path: string) => string | undefined;

/** People's workflows are read leniently: a part that has an unexpected form reads as absent. */
const maybe = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const word = z.union([z.string(), z.boolean()]).transform(String);
const words = maybe(z.union([z.array(word), word.transform((one) => [one])]));
const values = z.record(z.string(), word.catch("")).catch({});
const permissions = maybe(z.union([z.string(), z.record(z.string(), z.string())]));
const defaults = maybe(z.object({ run: values }));
const Input = z.object({ required: maybe(word), default: maybe(word), type: maybe(word) });
const inputs = maybe(z.record(z.string(), maybe(Input)));
export type Inputs = z.infer<typeof inputs>;

const Step = z.object({
  name: maybe(word),
  id: maybe(word),
  if: maybe(word),
  uses: maybe(word),
  run: maybe(word),
  shell: maybe(word),
  "working-directory": maybe(word),
  "continue-on-error": maybe(word),
  with: values,
  env: values,
});
export type Step = z.infer<typeof Step>;

/** A job's `container`, or one of its `services`. */
export const Container = z.preprocess(
  (value) => (typeof value === "string" ? { image: value } : value),
  z.looseObject({ image: word, env: maybe(z.record(z.string(), word.catch(""))) }),
);
export type Container = z.infer<typeof Container>;

const Job = z.looseObject({
  name: maybe(word),
  if: maybe(word),
  needs: words,
  "runs-on": z.preprocess((value) => (value as { labels?: unknown } | undefined)?.labels ?? value, words),
  "timeout-minutes": maybe(z.coerce.number()),
  "continue-on-error": maybe(word),
  permissions,
  defaults,
  env: values,
  container: maybe(Container),
  services: z.record(z.string(), Container).catch({}),
  strategy: maybe(z.object({ matrix: z.unknown() })),
  uses: maybe(word),
  with: values,
  steps: z.array(Step).catch([]),
});
export type Job = z.infer<typeof Job>;

const Trigger = z
  .object({
    types: words,
    branches: words,
    "branches-ignore": words,
    tags: words,
    "tags-ignore": words,
    paths: words,
    "paths-ignore": words,
    workflows: words,
    inputs,
  })
  .catch({});
export type Trigger = z.infer<typeof Trigger>;

const asTriggers = (on: unknown) =>
  typeof on === "string" || Array.isArray(on)
    ? Object.fromEntries([on].flat().map((event) => [String(event), {}]))
    : on;

const Content = z.object({
  name: maybe(word),
  "run-name": maybe(word),
  on: z.preprocess(asTriggers, z.record(z.string(), Trigger)).catch({}),
  permissions,
  defaults,
  env: values,
  jobs: z.record(z.string(), Job).catch({}),
});

/** `parseError` says why the file is not a workflow. */
export type Workflow = z.infer<typeof Content> & { file: string; name: string; text: string; parseError?: string };

/** Numbers are read as text, so that a version such as 3.10 stays what it is. */
function parseYaml(text: string): unknown {
  // The library's own search for repeated keys takes seconds on a large map.
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["bool", "null"],
    logLevel: "error",
    uniqueKeys: false,
  });
  if (document.errors[0]) throw document.errors[0];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const key of items.map((pair) => String(pair.key))) {
        if (seen.has(key)) throw new Error(`the key ${JSON.stringify(key.slice(0, 100))} is there twice`);
        seen.add(key);
      }
    },
  });
  return document.toJS() ?? {};
}

export function parseWorkflow(file: string, text: string): Workflow {
  try {
    const content = Content.parse(parseYaml(text));
    // GitHub names a workflow that has no name after its file.
    return { ...content, name: content.name || file, file, text };
  } catch (error) {
    const parseError = error instanceof z.ZodError ? "it has no keys" : (error as Error).message.split(/:?\n/)[0];
    return { on: {}, env: {}, jobs: {}, name: file, file, text, parseError };
  }
}

const CompositeAction = z.object({ inputs, runs: z.object({ steps: z.array(Step) }) });

/** Undefined for any other kind of action, and for text that is none. */
export function parseCompositeAction(text: string): z.infer<typeof CompositeAction> | undefined {
  try {
    return CompositeAction.parse(parseYaml(text));
  } catch {
    return undefined;
  }
}

export const jobsOf = (workflow: Workflow): Job[] => Object.values(workflow.jobs);
export const stepsOf = (workflow: Workflow) =>
  jobsOf(workflow).flatMap((job) => job.steps.map((step) => ({ job, step })));

/** What follows `uses:`, without its version. */
export const actionOf = ({ uses = "" }: Pick<Step, "uses">): string => uses.toLowerCase().replace(/@.*/, "");
export const usesAction = (step: Pick<Step, "uses">, action: string): boolean => actionOf(step) === action;
