import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

async function aLabelledIssue(options, body = "") {
  const world = aRepositoryWithRalph(sandbox, options);
  await options.before?.(world);
  return Object.assign(world, {
    asked: await world.maintainer.opensIssue("Find the answer", { body, labels: ["ralph"] }),
  });
}

const workflow = (text: string) => ({ runsWorkflows: true, files: { ".github/workflows/checks.yml": text } });
const subjectsOf = (world) => world.commits().map(({ message }) => message.split("\n")[0]);

const RED_BASE = { ci: "! grep BUG lib.txt", files: { "lib.txt": "BUG in the base\n" } };

test.concurrent("a base that was red already costs no attempt, and is merged once it is repaired", async () => {
  const world = await aLabelledIssue(RED_BASE);

  expect(await world.reaches("waiting")).toMatchObject({ attempt: 1, iteration: 2 });
  expect(world.agentRuns()[1].prompt).toContain("BUG in the base");
  world.maintainer.pushes("main", { "lib.txt": "repaired\n" });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1, iteration: 2 });
});

test.concurrent("`retry` does not reuse a failure from before the base was repaired", async () => {
  const ci = "! test -e done.txt || grep -q repaired lib.txt || { echo 'Error: the old library'; false; }";
  const world = await aLabelledIssue({ ci, files: { "lib.txt": "old\n" }, settings: { maxAttempts: 1 } });
  await world.reaches("blocked");

  world.maintainer.pushes("main", { "lib.txt": "repaired\n" });
  await world.maintainer.comments(world.asked, "/ralph retry");

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1 });
  expect(world.agentRuns().at(-1).prompt).not.toContain("the old library");
});

test.concurrent("a change that breaks `setup` goes back to the builder", async () => {
  const install = "cmp -s manifest lock || { echo 'Error: the lock file is stale'; false; }";
  const world = await aLabelledIssue({
    ci: "cmp manifest lock",
    files: { manifest: "1\n", lock: "1\n" },
    settings: { setup: install },
    agent: ["echo 2 > manifest; complete", "cp manifest lock; complete"],
  });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2, iteration: 2 });
  expect(world.agentRuns()[1].prompt).toMatch(/passes on the base.*the lock file is stale/s);
});

test.concurrent("a gate that cannot pass on the runner is left to CI, and the next gate still counts", async () => {
  const gates = [
    { command: `echo "Error: connect ECONNREFUSED 127.0.0.1:5432 (pid $$)"; false` },
    { command: "! grep -s TODO answer.txt" },
  ];
  const agent = ["echo TODO > answer.txt; complete", "echo 42 > answer.txt; complete"];
  const world = await aLabelledIssue({ ci: "true", agent, settings: { gates } });

  const { attempt, history } = await world.reaches("ready");
  expect([attempt, history[0].outcome]).toEqual([2, expect.stringContaining("TODO")]);
  expect(world.pull().body).toMatch(/Left to CI.*ECONNREFUSED/);
});

test.concurrent("a better title alone turns a title check green", async () => {
  const world = await aLabelledIssue({
    ...workflow(`on: { pull_request: { types: [opened, synchronize, edited] } }
jobs:
  title:
    runs-on: ubuntu-latest
    steps:
      - run: 'echo "$TITLE" | grep "^feat: "'
        env: { TITLE: "\${{ github.event.pull_request.title }}" }
`),
    agent: ["echo 42 > answer.txt; complete", "echo 'feat: find the answer' > $RALPH_DIR/pr.md; complete"],
  });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2, iteration: 2 });
  expect(world.pull().title).toBe("feat: find the answer");
});

test.concurrent("Ralph's own commits pass commit lint: an empty one, ticked boxes and an update", async () => {
  const lint = "git fetch -q --depth=20 origin $(git rev-parse HEAD); ! git log --format=%s | grep -vE";
  const command = `${lint} '^(Start the project|(feat|fix|chore): [a-z].*)$'`;
  const world = await aLabelledIssue(
    {
      ci: { command, skipsDrafts: true },
      files: { "tasks.md": "- [ ] Find it\n", ".commitlintrc.yml": "extends: ['@commitlint/config-conventional']\n" },
      settings: { pr: { signoff: true } },
    },
    "Tasks: tasks.md",
  );
  await world.reaches("ready");

  world.maintainer.pushes("main", { "other.txt": "x\n" }, "fix: something else");
  await world.admin.protects({ checks: ["test"], strict: true });
  await world.maintainer.labels(world.asked, "ralph:automerge");

  expect(await world.reaches("merged")).toMatchObject({ attempt: 1, iteration: 1 });
  expect(subjectsOf(world)).toEqual([
    "chore: find it",
    "chore: run CI now that this is no longer a draft",
    "chore: tick the finished tasks",
    "chore: merge branch 'main' into ralph/issue-1",
  ]);
  for (const { message } of world.commits()) expect(message).toContain("Signed-off-by: ");
});

test.concurrent("a required job that its own `if:` skips counts as passed, though not on a draft", async () => {
  const world = await aLabelledIssue({
    ...workflow(`on: pull_request
jobs:
  changes:
    runs-on: ubuntu-latest
    outputs: { web: "\${{ steps.filter.outputs.web }}" }
    steps: [{ id: filter, run: 'echo web=false >> "$GITHUB_OUTPUT"' }]
  web:
    needs: changes
    if: needs.changes.outputs.web == 'true'
    runs-on: ubuntu-latest
    steps: [{ run: "false" }]
`),
    before: ({ admin }) => admin.protects({ checks: ["web"] }),
  });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1, iteration: 1 });
  expect(subjectsOf(world)).toEqual(["Find the answer", "Run CI now that this is no longer a draft"]);
});
