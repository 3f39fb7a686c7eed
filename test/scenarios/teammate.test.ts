import { afterAll, expect, test } from "vitest";
import { githubToken } from "../core/guards/made-up.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const writes = (file: string, text: string) => `printf '%s\\n' '${text}' > "$RALPH_DIR/${file}"`;
const review = { approve: true, findings: [{ file: "a.txt", line: 1, blocking: false, text: "A digit would do." }] };

test.concurrent("a maintainer asks, comments on two lines, and lets it merge", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    settings: { review: { when: "each" } },
    reviewer: `echo '${JSON.stringify(review)}'`,
    agent: [
      `seq 9 > a.txt; ${writes("pr.md", "Count to nine")}; complete`,
      "",
      "echo 'It is the shortest name.'",
      `sed -i.old s/2/two/ a.txt; rm a.txt.old; ${writes("commit.txt", "Spell out two")}; complete`,
    ],
  });
  const { maintainer } = world;
  await maintainer.opensIssue("Count", { labels: ["ralph"] });
  await world.reaches("ready");
  const pull = world.pull();
  expect(pull.body).toContain("A digit would do.");
  expect(world.agentRuns()[0].prompt).toContain("Issue #1");

  await maintainer.comments(pull, "/ralph why did you choose this name?");
  await world.until(() => world.comments(pull).at(-1).body.includes("It is the shortest name."));
  await world.until(() => world.ledger().iteration === 3 && world.ledger().status === "ready");
  expect(world.agentRuns().map(({ role }) => role)).toEqual(["builder", "reviewer", "builder"]);

  const comments = [2, 8].map((line) => ({ path: "a.txt", line, body: `Spell out ${line}?` }));
  await maintainer.reviews(pull, { event: "COMMENT", comments });
  const inline = () => maintainer.ask(`GET ~/pulls/${pull.number}/comments`);
  await world.until(async () => (await inline()).length === 4 && world.ledger().iteration === 5);
  expect((await inline()).slice(2).map(({ body }) => body.split("\n").at(-1))).toEqual([
    `Changed in ${world.pull().head.sha.slice(0, 7)}.`,
    "These lines are as they were.",
  ]);
  expect(world.commits().map(({ message }) => message.split("\n")[0])).toEqual(["Count to nine", "Spell out two"]);

  await maintainer.labels(pull, "ralph:automerge");
  await world.until(() => world.ledger().reason.includes("auto-merge waits"));
  await maintainer.comments(pull, "/ralph go");
  await world.reaches("merged");
});

test.concurrent("a planner's doubts, a last diagnosis and the last item's work all reach the maintainer", async () => {
  const items = ["a", "b"].map((id) => ({ id, title: `Write ${id}` }));
  const world = aRepositoryWithRalph(sandbox, {
    ci: "test ! -e b",
    settings: { maxAttempts: 1 },
    planner: `echo '${JSON.stringify({ items, assumptions: ["Both files are empty."] })}'`,
    agent: `touch "\${RALPH_ITEM##* }"; echo 'CI forbids this file.'; complete`,
  });
  const issue = await world.maintainer.opensIssue("Write two files", { labels: ["ralph:plan", "ralph"] });
  await world.until(() => world.comments(issue).some(({ body }) => body.includes("Both files are empty.")));
  await world.maintainer.comments(issue, "/ralph go");

  await world.reaches("blocked");
  await world.until(() => world.comments(world.pull()).some(({ body }) => body.includes("> CI forbids this file.")));
  expect(world.changedFiles()).toEqual(["a", "b"]);
});

test.concurrent("an issue that is already fixed waits for a person after one run", async () => {
  const evidence = "README.md has had its heading since the first commit.";
  const world = aRepositoryWithRalph(sandbox, { ci: "true", agent: `echo '${evidence}'; complete` });
  await world.maintainer.opensIssue("Add a heading", { labels: ["ralph"] });

  await world.until(() => world.ledger()?.reason.includes(evidence));
  expect(world.ledger()).toMatchObject({ status: "waiting", iteration: 1 });
});

test.concurrent("a listed bot that objects for ever ends blocked, and an unlisted one is not heard", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    settings: { maxAttempts: 2, review: { when: "never", bots: ["acme-ci[bot]"] } },
    agent: 'echo "$RALPH_ATTEMPT" > a.txt; complete',
  });
  await world.maintainer.opensIssue("Count", { labels: ["ralph"] });
  await world.reaches("ready");
  const pull = world.pull();
  const finds = (bot, body) => bot.reviews(pull, { event: "COMMENT", comments: [{ path: "a.txt", line: 1, body }] });

  await finds(world.dependabot, "UNLISTED");
  await finds(world.ciService, "It is too low.");
  await world.until(() => world.ledger().attempt === 2 && world.ledger().status === "ready");
  await finds(world.ciService, "It is still too low.");

  expect(await world.reaches("blocked")).toMatchObject({ attempt: 2, iteration: 2 });
  expect(world.agentRuns()[1].prompt).toContain("> It is too low.");
  expect(world.agentRuns()[1].prompt).not.toContain("UNLISTED");
});

test.concurrent("a change to a workflow waits as a patch, and the run's transcript is a click away", async () => {
  const workflow = ".github/workflows/lint.yml";
  const before = "on: pull_request\njobs: { lint: { runs-on: ubuntu-latest, steps: [{ run: node --test }] } }\n";
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    files: { [workflow]: before },
    agent: `echo a > a.txt; echo '# New' >> ${workflow}; echo "I used ${githubToken()}."; complete`,
  });
  await world.maintainer.opensIssue("Note it in the workflow", { labels: ["ralph"] });
  await world.until(() => world.pull() && world.comments(world.pull()).some(({ body }) => body.includes("+# New")));
  expect(await world.reaches("waiting")).toMatchObject({ attempt: 1, iteration: 1 });
  expect(world.changedFiles()).toEqual(["a.txt"]);

  const [, run, id] = /\[transcript\]\(\S+\/runs\/(\d+)\/artifacts\/(\d+)\)/.exec(world.pull().body);
  expect(world.workerRuns()).toMatchObject([
    { id: Number(run), jobs: [{ summary: expect.stringContaining("## Ralph #1: builder, attempt 1") }] },
  ]);
  const { "prompt.md": prompt, "transcript.log": log } = await world.artifact(Number(id));
  expect(prompt).toMatch(/Note it in the workflow[^]*What CI runs[^]*node --test/);
  expect(log).toContain("I used ");
  expect(log).not.toContain(githubToken());

  world.admin.pushes("ralph/issue-1", { [workflow]: `${before}# New\n` });
  expect(await world.reaches("ready")).toMatchObject({ iteration: 1 });
});

test.concurrent("a run whose setup failed is red", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true", settings: { setup: "exit 3" } });
  await world.maintainer.opensIssue("Count", { labels: ["ralph"] });

  expect((await world.reaches("blocked")).reason).toContain("`setup`");
  expect(world.workerRuns()).toMatchObject([{ conclusion: "failure" }]);
});
