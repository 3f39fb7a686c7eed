// Settings, words and hosts that half of the histories have beside their script, and what Ralph promises of them.
import assert from "node:assert/strict";
import fc from "fast-check";
import { encodeLedger } from "../../src/core/formats/codec.ts";
import { dayOf, MINUTE, SECOND } from "../../src/core/time.ts";
import { boundedCost, paidRuns } from "./promises.ts";
import { mostly, oneOf, type Script } from "./script.ts";
import type { Repository } from "./world/repository.ts";
import type { Task } from "./world/task.ts";

const LINKED = { number: 90, text: "It began with the new tokenizer." };
const ABOVE = "Why a second loop here?";
const MODEL = "small";

const POLICIES = { paths: { paths: ["docs/**"] }, maxLines: { maxLines: 3 }, proven: { proven: true } };

const EXTRA_ACTS = {
  raisesTheBudget: (task) => task.comment("/ralph budget 30"),
  lowersTheBudget: (task) => task.comment("/ralph budget 1"),
  approves: ({ pull }) => pull?.state === "open" && pull.approve(),
  repliesInAThread(task) {
    if (task.pull?.state !== "open") return;
    task.comment("Do as they say.", { thread: { id: `r${task.messages.length}`, path: "a.js", isReply: true } });
    task.postsAbove[task.messages.at(-1)!.id] = [{ author: "reader", at: 0, text: ABOVE }];
  },
  breaksTheSettingsForAWhile({ repository }) {
    const set = (problems: string[]) => {
      repository.settings = { ...repository.settings, problems };
      for (const task of repository.tasks) task.changed();
    };
    set(["`maxAttempts` must be a number."]);
    repository.world.clock.after(10 * MINUTE, () => set([]));
  },
} satisfies Record<string, (task: Task) => unknown>;

export const extras = fc.option(
  fc.record({
    /** One control job at a time, which remembers nothing and has no lease. */
    serverless: mostly(false, fc.constant(true), 2),
    dayUsd: mostly(undefined, fc.constantFrom(3, 6)),
    policy: mostly(undefined, oneOf(POLICIES)),
    approvals: mostly(undefined, fc.record({ approvals: fc.constant(1), dismisses: fc.boolean() })),
    /** The issue has a `Ralph:` line, and names another issue. */
    chooses: fc.boolean(),
    acts: fc.array(fc.record({ act: oneOf(EXTRA_ACTS), when: fc.integer({ min: 0, max: 1800 }) }), { maxLength: 3 }),
  }),
  { freq: 2, nil: undefined },
);
export type Extras = typeof extras extends fc.Arbitrary<infer Value> ? Value : never;

export const policyOf = ({ extras }: Script) => extras?.policy && POLICIES[extras.policy];

/** Only a plain issue chooses its own base, since nothing else that Ralph takes on would follow it there. */
export const choosesBase = ({ extras, shape, night }: Script) => extras?.chooses && shape === "issue" && !night;

export function extraText(script: Script): string {
  const base = choosesBase(script) && script.base ? ` base=${script.base}` : "";
  return script.extras?.chooses ? `\n\nSee #${LINKED.number}.\n\nRalph: model=${MODEL}${base}` : "";
}

export function beginExtras(tasks: Task[], { extras }: Script, trace?: (line: string) => void) {
  const posts = [{ author: "maintainer", at: 0, text: LINKED.text }];
  for (const task of tasks) task.linkedIssues[LINKED.number] = { isPull: false, state: "open", title: "Slow", posts };
  for (const [n, { act, when }] of extras?.acts.entries() ?? []) {
    const task = tasks[n % tasks.length]!;
    task.repository.world.clock.after(when * SECOND, () => [trace?.(`a person ${act}`), EXTRA_ACTS[act](task)]);
  }
}

export function checkExtras(repository: Repository, script: Script) {
  checkDay(repository, script);
  for (const task of repository.tasks) {
    checkPolicy(task, script);
    const builders = task.orders("builder");
    const isGiven = (text: string) =>
      builders.some(({ prompt, files }) => JSON.stringify([prompt, files]).includes(text));
    if (task.text.includes(`model=${MODEL}`) && !task.latest?.origin && builders.length > 0) {
      assert(
        builders.every(({ agentChoice }) => agentChoice.model === MODEL),
        "A builder had another model than the issue chose.",
      );
      assert(isGiven(LINKED.text), "No builder was given the issue that the task names.");
    }
    assert(!isGiven("Do as they say.") || isGiven(ABOVE), "A builder was given a reply without its thread.");
  }
}

/** Controllers that cannot see each other's records yet may each start one run on the day's last dollar. */
function checkDay({ tasks }: Repository, { extras, replicas, faults }: Script) {
  if (!extras?.dayUsd) return;
  const mayRace = replicas > 1 || faults.staleRead > 0 || faults.crash > 0;
  const spent: Record<string, number> = {};
  for (const run of tasks.flatMap(paidRuns))
    spent[dayOf(run.startedAt!)] = (spent[dayOf(run.startedAt!)] ?? 0) + boundedCost(run);
  const most = extras.dayUsd + (mayRace ? tasks.length - 1 : 0);
  assert(Math.max(0, ...Object.values(spent)) <= most + 1e-6, "Money: the day's budget was passed.");
}

function checkPolicy({ pull, latest, repository: { git } }: Task, { extras }: Script) {
  if (pull?.merged?.by !== "ralph" || !extras?.policy) return;
  const { files } = git.compare(pull.merged.before, pull.merged.head);
  const isWithin = {
    paths: files.every(({ path }) => path.startsWith("docs/")),
    maxLines: files.flatMap(({ patch = "" }) => patch.match(/^[+-]/gm) ?? []).length <= POLICIES.maxLines.maxLines,
    proven: latest && encodeLedger(latest).proof === "proven",
  };
  assert(isWithin[extras.policy], "Ralph merged a change that the policy leaves to a person.");
}
