import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const BRANCH = "ralph/issue-1";
/** Each item's title ends with the file that it is about. */
const WRITE = 'echo "$RALPH_ITEM" >> "${RALPH_ITEM##* }"';
const hand = (world: World, body: string, ...labels: string[]) =>
  world.maintainer.opensIssue("Work through it", { body, labels: [...labels, "ralph"] });
const built = (world: World) => world.agentRuns().flatMap(({ role, item }) => (role === "builder" ? item : []));

test.concurrent(
  "a bug-fix spec runs through its failing test and checkpoint, whatever boxes the agent ticks",
  async () => {
    const spec = [
      "- [ ] 1. Write a test",
      "  - This test MUST FAIL on unfixed code",
      "- [ ] 2. Fix rounding",
      "  - [ ] 2.1 Round in cents",
      "  - [ ]* 2.2 Measure it",
      "- [ ] 3. Checkpoint",
      "",
    ].join("\r\n");
    const world = aRepositoryWithRalph(sandbox, {
      files: { "spec/tasks.md": spec, "spec/bugfix.md": "Totals are a cent short." },
      settings: { review: { when: "each" } },
      ci: "test ! -e check.txt || test -e fix.txt",
      agent: `sed -i 's/\\[ \\] /[x] /' spec/tasks.md
      case "$RALPH_ITEM" in Write*) echo 1 > check.txt;; Round*) echo 1 > fix.txt;; esac; complete`,
    });
    await hand(world, "Tasks: spec");

    expect(await world.reaches("ready")).toMatchObject({ attempt: 1 });
    expect(built(world)).toEqual(["Write a test", "Round in cents", "Checkpoint"]);
    expect(world.agentRuns()[0].prompt).toContain("Totals are a cent short.");
    expect(world.file("spec/tasks.md", world.commits()[0].sha)).toContain("- [ ] 3. Checkpoint");
    expect(world.file("spec/tasks.md", BRANCH)).toBe(spec.replaceAll("[ ] ", "[x] "));
  },
);

test.concurrent("a list with a cycle is refused before any run", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true" });
  await hand(world, "## Tasks\n- [ ] 1. a (depends on 2)\n- [ ] 2. b (depends on 1)");

  expect((await world.reaches("blocked")).reason).toContain("cycle (1 → 2 → 1)");
  expect(world.workerRuns()).toEqual([]);
});

test.concurrent(
  "parallel items overlap unless they name one file, and a red one costs the others nothing",
  async () => {
    const world = aRepositoryWithRalph(sandbox, {
      settings: { maxParallel: 3 },
      ci: "test ! -e broken",
      agent: `hold all; case "$RALPH_ITEM $RALPH_ATTEMPT" in
      *b.txt\\ 1) ${WRITE}; touch broken;; *b.txt*) rm broken;; *) ${WRITE};; esac; complete`,
    });
    await hand(
      world,
      "## Tasks\n- [ ] [P] Start a.txt\n- [ ] [P] Extend a.txt\n- [ ] [P] Start b.txt\n- [ ] [P] Start c.txt",
    );
    await world.until(() => built(world).length === 3);
    expect(built(world).sort()).toEqual(["Start a.txt", "Start b.txt", "Start c.txt"]);
    world.release("all");

    const { items } = await world.reaches("ready");
    expect(items.map(({ attempt }) => attempt)).toEqual([1, 1, 2, 1]);
    expect(Object.fromEntries(world.changedFiles().map((path) => [path, world.file(path, BRANCH)]))).toEqual({
      "a.txt": "Start a.txt\nExtend a.txt\n",
      "b.txt": "Start b.txt\n",
      "c.txt": "Start c.txt\n",
    });
  },
);

test.concurrent("a blocked item leaves a green branch with the independent work, and a retry takes it up", async () => {
  const stories = [
    { id: "A", title: "Write a.txt", passes: false },
    { id: "B", title: "Write b.txt", passes: false, dependsOn: ["A"] },
    { id: "C", title: "Write c.txt", passes: false },
  ];
  const world = aRepositoryWithRalph(sandbox, {
    files: { "prd.json": JSON.stringify({ userStories: stories }) },
    settings: { maxAttempts: 1 },
    ci: "test ! -e broken",
    agent: [`${WRITE}; touch broken; complete`, `${WRITE}; complete`],
  });
  const passes = () => JSON.parse(world.file("prd.json", BRANCH)).userStories.map((story) => story.passes);
  const issue = await hand(world, "Tasks: prd.json");

  expect((await world.reaches("blocked")).reason).toContain("A (Write a.txt)");
  expect(world.changedFiles()).toEqual(["c.txt", "prd.json"]);
  expect(passes()).toEqual([false, false, true]);

  await world.maintainer.comments(issue, "/ralph retry");
  await world.reaches("ready");
  expect(built(world)).toEqual(["Write a.txt", "Write c.txt", "Write a.txt", "Write b.txt"]);
  expect(passes()).toEqual([true, true, true]);
});

test.concurrent("a plan is shown, made again on directions, and changed while it runs", async () => {
  const plan = (...ids: string[]) =>
    `echo '${JSON.stringify({ items: ids.map((id) => ({ id, title: `Write ${id}.txt`, criteria: ["It exists"] })) })}'`;
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    planner: [plan("all"), plan("a", "b", "c")],
    agent: `hold edits; ${WRITE}; complete`,
  });
  const pictures = () => world.comments().filter(({ body }) => body.includes("```mermaid"));
  const issue = await hand(world, "Make some files", "ralph:plan");
  await world.until(() => pictures().length > 0);
  await world.maintainer.comments(issue, "/ralph one item for each file");
  await world.until(() => pictures().some(({ body }) => body.includes("Write c.txt")));
  expect(world.agentRuns()[1].prompt).toContain("one item for each file");
  expect(built(world)).toEqual([]);

  await world.maintainer.comments(issue, "/ralph go");
  await world.until(() => built(world).length === 1);
  for (const edit of ["drop b", "add Write d.txt", "first new-1"])
    await world.maintainer.comments(issue, `/ralph item ${edit}`);
  await world.until(
    () =>
      world
        .ledger()
        .items.map(({ id }) => id)
        .join() === "a,new-1,c",
  );
  world.release("edits");

  await world.reaches("ready");
  expect(built(world)).toEqual(["Write a.txt", "Write d.txt", "Write c.txt"]);
});

test.concurrent("research may write a task list but no production code", async () => {
  const list = "mkdir -p specs; echo '- [ ] Add the queue' > specs/tasks.md";
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    agent: [`${list}; echo 1 > queue.js; complete`, `${list}; complete`],
  });
  await hand(world, "Which queue should we use?", "ralph:research");

  await world.reaches("ready");
  expect(world.agentRuns().map(({ role }) => role)).toEqual(["researcher", "researcher"]);
  expect(world.agentRuns()[1].prompt).toContain("research may change only documents");
  expect(world.changedFiles()).toEqual(["specs/tasks.md"]);
});
