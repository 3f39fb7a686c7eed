import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { MINUTE } from "../../src/core/time.ts";
import { CONTROL_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { NEW, OLD } from "../sandbox/releases.ts";
import { startSandbox, type Sandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World, type WorldOptions } from "../sandbox/world.ts";

const TEXT = "The answer goes in a.txt.";
const ISSUE = { number: 1 };
/** Every run costs a dollar, so a task's cost shows a run that was counted twice or not at all. */
const GOOD = "echo good > a.txt; cost 1; complete";
const BAD = `echo bad > a.txt; note "Tried guessing."; cost 1; complete`;
/** Each item's title ends with the file that it is about. */
const WRITE = 'echo "$RALPH_ITEM" >> "${RALPH_ITEM##* }"; cost 1; complete';
const asks = (question: string) => `note "${question}"; echo "${question}"; cost 1; status waiting`;

const said = (world: World) =>
  [ISSUE, world.pull()].flatMap((task) => (task ? world.comments(task) : [])).map(({ body }) => body);
const timesSaid = (world: World, words: string) =>
  said(world).filter((body) => body.includes(words) && !body.includes("ralph:ledger")).length;
const built = (world: World) => world.agentRuns().flatMap(({ role, item }) => (role === "builder" ? item : []));
const lastPrompt = (world: World) => world.agentRuns().at(-1).prompt;
const opensIssue = (world: World, { body = "", labels = [] } = {}) =>
  world.maintainer.opensIssue("Find the answer", { body: `${TEXT}\n\n${body}`, labels: [...labels, "ralph"] });

/** A task that one release begins and the other ends. */
interface Story {
  options: WorldOptions;
  begin: (world: World) => Promise<unknown>;
  end: (world: World) => Promise<unknown>;
  /** How many agent runs the first issue takes in all. */
  runs: number;
}

const STORIES: Record<string, Story> = {
  "a loop has had its run": {
    options: { ci: "true", agent: "date +%s%N > a.txt; cost 1; complete" },
    async begin(world) {
      schedulesLoop(world, 30);
      await world.maintainer.merges(await readyPull(world, ISSUE));
      await world.reaches("merged");
    },
    async end(world) {
      await world.settles();
      expect(world.repo.issues).toHaveLength(2);
      schedulesLoop(world, 20);
      await readyPull(world, { number: 3 });
      expect(world.repo.issues).toHaveLength(4);
    },
    runs: 1,
  },

  "a builder is running": {
    options: { ci: "true", agent: `hold work; ${GOOD}` },
    async begin(world) {
      await opensIssue(world);
      await world.until(() => world.agentRuns().length);
      await world.reaches("running");
    },
    async end(world) {
      world.release("work");
      await world.reaches("ready");
      expect(world.changedFiles()).toEqual(["a.txt"]);
    },
    runs: 1,
  },

  "CI has yet to answer": {
    options: { agent: [BAD, GOOD] },
    async begin(world) {
      await opensIssue(world);
      await world.ciService.postsStatus((await world.until(() => world.pull())).head.sha, "test", "pending");
    },
    async end(world) {
      const { sha } = world.pull().head;
      await world.ciService.postsStatus(sha, "test", "failure", "Expected good");
      await world.until(() => world.pull().head.sha !== sha);
      await world.ciService.postsStatus(world.pull().head.sha, "test", "success");
      expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
      expect(lastPrompt(world)).toContain("Tried guessing.");
    },
    runs: 2,
  },

  "a list is half done": {
    options: { ci: "true", agent: [WRITE, `hold second; ${WRITE}`] },
    async begin(world) {
      await opensIssue(world, { body: "## Tasks\n- [ ] Write a.txt\n- [ ] Write b.txt\n- [ ] Write c.txt" });
      await world.until(() => built(world).length === 2);
    },
    async end(world) {
      world.release("second");
      await world.reaches("ready");
      expect(built(world)).toEqual(["Write a.txt", "Write b.txt", "Write c.txt"]);
      expect(world.changedFiles()).toEqual(["a.txt", "b.txt", "c.txt"]);
    },
    runs: 3,
  },

  "a question is open": {
    options: { ci: "true", agent: [asks("Which base?"), GOOD] },
    async begin(world) {
      await opensIssue(world);
      await world.until(() => timesSaid(world, "Which base?"));
      await world.reaches("waiting");
    },
    async end(world) {
      await world.maintainer.comments(ISSUE, "Base ten.");
      expect(await world.reaches("ready")).toMatchObject({ attempt: 1 });
      expect(lastPrompt(world)).toContain("Base ten.");
      expect(timesSaid(world, "Which base?")).toBe(1);
    },
    runs: 2,
  },

  "two parallel items each have a question open": {
    options: {
      ci: "true",
      settings: { maxParallel: 2 },
      agent: [...Array(2).fill(`hold both; ${asks("What goes in ${RALPH_ITEM##* }?")}`), WRITE],
    },
    async begin(world) {
      await opensIssue(world, { body: "## Tasks\n- [ ] [P] Write a.txt\n- [ ] [P] Write b.txt" });
      await world.until(() => built(world).length === 2);
      world.release("both");
      await world.until(() => timesSaid(world, "What goes in a.txt?") && timesSaid(world, "What goes in b.txt?"));
      await world.reaches("waiting");
    },
    async end(world) {
      await world.maintainer.comments(ISSUE, "Its own title.");
      await world.reaches("ready");
      expect(built(world).sort()).toEqual(["Write a.txt", "Write a.txt", "Write b.txt", "Write b.txt"]);
      for (const { prompt } of world.agentRuns().slice(2)) expect(prompt).toContain("Its own title.");
      expect(world.changedFiles()).toEqual(["a.txt", "b.txt"]);
    },
    runs: 4,
  },

  "a plan is on offer": {
    options: {
      ci: "true",
      planner: `cost 1; echo '{"items": [{"id": "a", "title": "Write a.txt", "criteria": ["It has one line"]}]}'`,
      agent: WRITE,
    },
    async begin(world) {
      await opensIssue(world, { labels: ["ralph:plan"] });
      await world.reaches("waiting");
    },
    async end(world) {
      expect(built(world)).toEqual([]);
      await world.maintainer.comments(ISSUE, "/ralph go");
      await world.reaches("ready");
      expect(lastPrompt(world)).toContain("It has one line");
    },
    runs: 2,
  },

  "flags wait for a person": {
    options: {
      ci: "true",
      files: { "sum.test.js": 'test("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n' },
      agent: "rm sum.test.js; cost 1; complete",
    },
    async begin(world) {
      await opensIssue(world, { labels: ["ralph:automerge"] });
      await world.reaches("waiting");
    },
    async end(world) {
      await world.settles();
      expect(world.pull().merged).toBe(false);
      await world.maintainer.comments(world.pull(), "/ralph go");
      await world.reaches("merged");
    },
    runs: 1,
  },

  "the budget is spent": {
    options: { ci: "grep good a.txt", settings: { budget: { iteration: 1, task: 1 } }, agent: [BAD, GOOD] },
    async begin(world) {
      await opensIssue(world);
      await world.reaches("blocked");
    },
    async end(world) {
      await world.maintainer.comments(world.pull(), "/ralph budget 5");
      await world.reaches("ready");
      expect(lastPrompt(world)).toContain("Tried guessing.");
    },
    runs: 2,
  },

  "the pull request is in the merge queue": {
    options: { ci: "true", agent: GOOD, quirks: { mergeQueue: "holds" } },
    async begin(world) {
      await world.admin.addsRules({ type: "merge_queue" });
      await opensIssue(world, { labels: ["ralph:automerge"] });
      await world.until(() => world.repo.issues[1]?.pull.queued);
      await world.reaches("ready");
    },
    async end(world) {
      await world.settles();
      world.quirks.mergeQueue = "merges";
      await world.reaches("merged");
      await world.until(() => world.issue().state === "closed");
      const events = await world.maintainer.ask("GET ~/issues/2/events");
      expect(events.filter(({ event }) => event === "added_to_merge_queue")).toHaveLength(1);
    },
    runs: 1,
  },

  "the task is stopped": {
    options: { agent: GOOD },
    async begin(world) {
      await opensIssue(world);
      await world.maintainer.comments(await world.until(() => world.pull()), "/ralph stop");
      await world.reaches("stopped");
    },
    async end(world) {
      await world.ciService.postsStatus(world.pull().head.sha, "test", "success");
      await world.settles();
      expect(world.ledger().status).toBe("stopped");
      await world.maintainer.comments(world.pull(), "/ralph retry");
      await world.reaches("ready");
    },
    runs: 1,
  },
};

/** Moving a loop to a later minute that has just passed gives it a new slot without a day's wait. */
function schedulesLoop(world: World, minutesAgo: number) {
  const time = new Date(Date.now() - minutesAgo * MINUTE);
  const loops = [{ name: "answer", cron: `${time.getUTCMinutes()} ${time.getUTCHours()} * * *`, prompt: TEXT }];
  world.admin.pushes("main", { ".github/ralph.yml": stringify({ ...parse(world.file(".github/ralph.yml")), loops }) });
}

async function readyPull(world: World, issue: typeof ISSUE) {
  await world.until(() => world.repo.issues[issue.number - 1]);
  await world.reaches("ready", issue);
  return world.pull(issue);
}

/** The commits of the first issue's records, but for the latest. */
const olderRecords = ({ repo }: World) =>
  [...repo.git.refs]
    .filter(([ref]) => ref.startsWith("refs/ralph/1/"))
    .map(([, sha]) => sha)
    .slice(0, -1);

// The workflows and the worker stay those of the release that began the task.
describe.concurrent.for([
  ["an upgrade", OLD, NEW],
  ["a rollback", NEW, OLD],
] as const)("after %s of the App alone", ([, from, to]) => {
  let sandbox: Sandbox;
  const tasks = new Map<Story, { world: World; begun: Promise<unknown>; older?: string[]; calls?: number }>();

  beforeAll(async () => {
    sandbox = await startSandbox({ release: from, sweepSeconds: 5 });
    for (const story of Object.values(STORIES)) {
      const world = aRepositoryWithRalph(sandbox, { ...story.options, action: from });
      tasks.set(story, { world, begun: story.begin(world) });
    }
    // A story that fails to begin fails its own test, and no other.
    await Promise.allSettled([...tasks.values()].map(({ begun }) => begun));
    await sandbox.controller.stop();
    for (const task of tasks.values())
      Object.assign(task, { older: olderRecords(task.world), calls: task.world.requests().length });
    await sandbox.restartsController(to);
  });
  afterAll(() => sandbox?.close());

  test.for(Object.entries(STORIES))("a task goes on where %s", async ([, story]) => {
    const { world, begun, older, calls } = tasks.get(story);
    await begun;
    const calledSince = () => world.requests().slice(calls);
    await world.until(() => calledSince().length, "the other release to look");

    await story.end(world);

    expect(world.ledger()).toMatchObject({ version: 1, iteration: story.runs, costUsd: story.runs });
    expect(world.workerRuns()).toHaveLength(world.agentRuns().length);
    for (const { prompt } of world.agentRuns()) expect(prompt).toContain(TEXT);
    // The old release goes back to an older record when it cannot read the latest, and says nothing of it.
    expect(calledSince().filter(({ path }) => older.some((sha) => path.endsWith(`/git/commits/${sha}`)))).toEqual([]);
  });

  test("a new task is built, reviewed and merged by the other release's worker", async () => {
    const world = aRepositoryWithRalph(sandbox, {
      action: from,
      ci: "true",
      agent: GOOD,
      settings: { review: { when: "each" } },
    });
    await opensIssue(world, { labels: ["ralph:automerge"] });

    expect(await world.reaches("merged")).toMatchObject({ attempt: 1, iteration: 2, costUsd: 1 });
    expect(world.agentRuns().map(({ role }) => role)).toEqual(["builder", "reviewer"]);
    expect(world.file("a.txt")).toBe("good\n");
  });
});

test.concurrent("without a server, the old workflows go on with a task once they name the new Action", async () => {
  const sandbox = await startSandbox({ mode: "actions" });
  try {
    const world = aRepositoryWithRalph(sandbox, {
      action: OLD,
      ci: "true",
      agent: [asks("Which base?"), GOOD],
    });
    await opensIssue(world, { labels: ["ralph:automerge"] });
    await world.reaches("waiting");

    const upgraded = [WORKER_FILE, CONTROL_FILE].map((path) => [path, world.file(path).replace(OLD, NEW)]);
    world.admin.pushes("main", Object.fromEntries(upgraded));
    await world.maintainer.comments(ISSUE, "Base ten.");

    expect(await world.reaches("merged")).toMatchObject({ attempt: 1, iteration: 2, costUsd: 2 });
    expect(world.agentRuns()).toHaveLength(2);
    expect(lastPrompt(world)).toContain(TEXT);
    expect(world.file("a.txt")).toBe("good\n");
  } finally {
    await sandbox.close();
  }
});
