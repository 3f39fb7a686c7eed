import { afterAll, expect, test } from "vitest";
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
