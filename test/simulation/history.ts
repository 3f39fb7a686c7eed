import assert from "node:assert/strict";
import type { Publication } from "../../src/core/formats/change.ts";
import { holdOf } from "../../src/core/task/queries.ts";
import type { Order } from "../../src/core/formats/order.ts";
import { encodeLedger } from "../../src/core/formats/codec.ts";
import type { Task as State } from "../../src/core/task/task.ts";
import { nameOf, type TaskId } from "../../src/core/task/names.ts";
import { SECOND } from "../../src/core/time.ts";
import { ACTS } from "./acts.ts";
import {
  BASE_CHECKS,
  BUILDERS,
  clashes,
  GUARDED_TEST,
  LONG_FILE,
  LONG_TEXT,
  PIPELINES,
  PROVERS,
  RESEARCHER,
  REVIEWERS,
} from "./cast.ts";
import { beginExtras, checkExtras, choosesBase, extraText, policyOf } from "./extras.ts";
import { Fleet } from "./fleet.ts";
import type { Call } from "./network.ts";
import { beginNight, BOT, nightSettings } from "./night.ts";
import {
  checkBaseStaysGreen,
  checkDone,
  checkEnd,
  checkNothingLost,
  checkObeyed,
  checkPublished,
  checkRecord,
  checkReverts,
  LIMITS,
  TASK_FILE,
} from "./promises.ts";
import { mayMerge, NightPromises } from "./promises-night.ts";
import { checkHandOver, checkOrder, checkPause, checkPeoplesLine } from "./promises-overnight.ts";
import { NO_FAULTS, type Script } from "./script.ts";
import { plans, type Agent } from "./world/agents.ts";
import { isWrite } from "./world/calls.ts";
import { bugsIn } from "./world/ci.ts";
import type { Task } from "./world/task.ts";
import { SAFEGUARDS, World } from "./world/world.ts";

const BUG_FIX = "- [ ] 1. Write a test\n  - It MUST FAIL on unfixed code\n- [ ] 2. Implement the fix\n";
const FROM_FILE = `Tasks: ${TASK_FILE}`;
const LIST = "- [ ] Lex\n- [ ] Parse\n";

/** Fixes every bug and conflict that it finds, and does its item. */
const able: Agent = (order, files) => {
  const broken = Object.keys(files).filter(
    (path) => bugsIn({ path: files[path]! }).length > 0 || files[path]!.includes("<<<"),
  );
  const { write, ...answer } = (BUILDERS.completes as Exclude<Agent, { write?: unknown }>)(order, files);
  return {
    ...answer,
    title: `Take ${order.iteration}`,
    write: { ...write, ...Object.fromEntries(broken.map((path) => [path, "fixed\n"])) },
  };
};

function addRepository(world: World, name: string, script: Script) {
  const { review, maxParallel, budgetUsd, shape, mergeMethod, baseCheck } = script;
  const repository = world.addRepository(name, {
    settings: {
      ...LIMITS,
      maxParallel,
      mergeMethod,
      base: choosesBase(script) ? undefined : script.base,
      maxRunning: script.clashing ? script.tasks : 1,
      merge: { oneAtATime: world.safeguards.oneAtATime, ...policyOf(script) },
      iterationTimeout: "10m",
      budget: { task: budgetUsd, iteration: 1, day: script.extras?.dayUsd },
      ci: { deadline: "30m", startDeadline: "5m" },
      review: review === "panel" ? { panel: ["quality", "testing"] } : { when: review },
      proof: { command: script.provers.length ? "npm test" : "" },
      repos: ["acme/app", "acme/api"],
      ...(name === "acme/app" && nightSettings(script, world)),
    },
    files: {
      [GUARDED_TEST]: 'test("a", () => {\n  expect(a).toBe(1);\n});\n',
      [LONG_FILE]: LONG_TEXT,
      [TASK_FILE]: shape === "bugfix" ? BUG_FIX : LIST,
    },
    ci: (build) => [
      ...PIPELINES[script.ci](build),
      ...(baseCheck && build.onBase ? [BASE_CHECKS[baseCheck](build)] : []),
    ],
    rules: { ...script.rules, ...script.extras?.approvals },
    builder: script.clashing ? clashes : [...script.builders.map((each) => BUILDERS[each]), able],
    researcher: RESEARCHER,
    reviewer: [...script.reviewers.map((each) => REVIEWERS[each]), REVIEWERS.approves],
    prover: [...script.provers.map((each) => PROVERS[each]), PROVERS.proven],
    planner: plans(
      { id: "a", title: "Lex", repo: shape === "linked" ? "acme/api" : undefined },
      { id: "b", title: "Parse" },
    ),
  });
  if (script.base) repository.branches.set(script.base, repository.main);
  repository.ci.usual = ["test"];
  repository.closesIssues = script.closesIssues;
  return repository;
}

function begin(world: World, script: Script): Task[] {
  const { shape, autoMerge } = script;
  const repository = addRepository(world, "acme/app", script);
  if (shape === "linked") addRepository(world, "acme/api", script);
  return Array.from({ length: shape === "blocked" ? 2 : script.tasks }, (_, index) => {
    const blocked = index ? "Blocked by #1" : undefined;
    const texts = { checklist: `## Tasks\n\n${LIST}`, file: FROM_FILE, bugfix: FROM_FILE, blocked };
    const text = (texts[shape as string] ?? "Fix it.") + extraText(script);
    const task =
      shape === "adopted" ? repository.opensPullRequest({ "lib.js": "BUG bumped\n" }) : repository.opens("Fix", text);
    task.options = { autoMerge, plan: shape === "plan" || shape === "linked", research: shape === "research" };
    task.label();
    return task;
  });
}

function describe({ name, args }: Call, answer: unknown): string {
  if (name === "store.append") {
    const { seq, status, reason, attempt, head } = encodeLedger(args[0] as State);
    return `${seq} ${answer ? "" : "(taken) "}${status}, attempt ${attempt}, at ${head?.sha.slice(0, 7)}: ${reason}`;
  }
  if (name === "loops.append" || name === "dashboard.append")
    return `${answer ? "" : "(taken) "}${JSON.stringify(args.at(-1))}`;
  if (name === "issues.create") return nameOf(answer as TaskId);
  if (name === "runner.start") return `${(args[0] as Order).role} ${(args[0] as Order).iteration}`;
  if (name === "repo.publish")
    return `${String(answer).slice(0, 7)} ${JSON.stringify((args[0] as Publication).message)}`;
  return "";
}

export interface Options {
  safeguards?: Partial<typeof SAFEGUARDS>;
  trace?(line: string): void;
  /** What storing does to a task. By default nothing, which is much faster than the codec. */
  stored?(task: State): State;
}

/** Plays a script, and throws as soon as a promise is broken. */
export async function play(script: Script, { safeguards, trace: print, stored = (task) => task }: Options = {}) {
  const world = new World();
  const began = world.clock.now;
  const trace =
    print && ((line: string) => print(`${((world.clock.now - began) / SECOND).toFixed(1).padStart(8)}s ${line}`));
  world.safeguards = { ...SAFEGUARDS, ...safeguards };
  world.stored = stored;

  const ambushes = script.acts.filter(({ when }) => typeof when === "string");
  const perform = (act: keyof typeof ACTS, task: Task) => {
    trace?.(`${nameOf(task.id)} a person ${act}`);
    ACTS[act](task);
  };
  let previous: State | undefined;
  const fleet = new Fleet(world, script, {
    trace,
    before({ name, task, args }) {
      if (!task) return;
      const ambush = ambushes.findIndex(({ when }) => when === (args[0]?.["note"] ? "tracker.say" : name));
      if (ambush >= 0) perform(ambushes.splice(ambush, 1)[0]!.act, task);
      previous = task.latest;
    },
    after(call, answer) {
      const { name, job, task, args } = call;
      if (trace && isWrite(name))
        trace(`${call.replica.controller.host.id} ${nameOf(job.id)} ${name} ${describe(call, answer)}`);
      night?.after(call, answer);
      if (!task) return;
      if (name === "repo.publish" && answer) checkPublished(task, args[0] as Publication);
      if (name === "repo.publish" && answer) checkPeoplesLine(task, args[0] as Publication);
      if (name === "runner.start") checkOrder(task, args[0] as Order);
      if ((name === "runner.start" && !(args[0] as Order).proof) || name === "repo.merge") checkPause(task, script);
      const { act, after } = script.onRevert;
      if (name === "repo.openRevert" && act) world.clock.after(after * SECOND, () => task.reverts[0]![act]());
      if (name !== "store.append" || !answer || task.latest === previous) return;
      const { ledger } = task;
      checkRecord(task.latest!, previous);
      if (ledger.status === "ready" && task.pull) checkDone(task, ledger.head!.sha, script);
      // The plan's reader says go at once, or few plans would ever be built.
      if (holdOf(task.latest!, "plan") && !(previous && holdOf(previous, "plan"))) task.comment("/ralph go");
      if (task.latest!.next && !previous?.next) task.comment("/ralph go");
    },
  });

  const tasks = begin(world, script);
  for (const [n, { act, when }] of script.acts.entries()) {
    if (typeof when === "number") world.clock.after(when * SECOND, () => perform(act, tasks[n % tasks.length]!));
  }
  beginExtras(tasks, script, trace);
  const { repository } = tasks[0]!;
  const night = script.night && new NightPromises(repository, script);
  if (script.night) beginNight(repository, script.night, trace);
  await fleet.run();
  night?.checkEnd();

  for (const repository of world.repositories.values()) {
    checkBaseStaysGreen(repository, script);
    checkExtras(repository, script);
  }
  for (const task of world.tasks) {
    const merged = task.pull?.merged;
    if (merged?.by === "ralph") {
      assert(mayMerge(task, script), "Ralph merged, and nobody had asked for that.");
      checkDone(task, merged.head, script);
    }
    assert(!task.pull || task.adopted || task.base === (script.base ?? "main"), "The work went to another branch.");
    checkReverts(task, script);
    checkEnd(task, script);
    checkObeyed(task, script);
    checkHandOver(task);
  }

  const outline = world.tasks.map(outlineOf).join("; ");
  if (isUndisturbed(script)) {
    checkNothingLost(tasks[0]!);
    const calm = { ...script, replicas: 1, faults: NO_FAULTS };
    const expected = Object.values(script.faults).some(Boolean) ? (await play(calm)).outline : outline;
    assert(outline === expected, `Faults changed the outcome.\nWith them: ${outline}\nWithout:   ${expected}`);
  }
  const endings: string[] = world.tasks.map((task) => (task.latest && task.ledger.status) ?? "unadmitted");
  endings.push(...world.tasks.flatMap(({ reverts }) => reverts.map(() => "reverted")));
  if (night) endings.push("nights", ...world.tasks.flatMap(originOf));
  return { outline, endings, calls: fleet.network.calls, struck: fleet.luck.struck };
}

/** Nobody interferes, one thing runs at a time, and no replica freezes for longer than a worker waits. */
const isUndisturbed = ({ acts, tasks, shape, maxParallel, review, faults, night, extras }: Script) =>
  !night &&
  !extras?.acts.length &&
  acts.length === 0 &&
  tasks === 1 &&
  !["linked", "blocked", "research"].includes(shape) &&
  maxParallel === 1 &&
  review !== "panel" &&
  faults.stall === 0;

function originOf({ dashboard, author, latest }: Task) {
  if (dashboard) return "dashboards";
  if (latest?.origin?.loop) return latest.origin.unasked ? "scheduled tasks" : "tasks of /ralph run";
  return latest && author === BOT ? "adopted" : [];
}

function outlineOf(task: Task): string {
  const runs = task.orders().map(({ role, attempt }) => `${role} ${attempt}`);
  return [...runs, task.latest && task.ledger.status].join(", ");
}
