import { describe, expect, test } from "vitest";
import { MAX_RESULT_TEXT } from "../../src/core/formats/result.ts";
import { MAX_PROMPT_DIFF_BYTES } from "../../src/worker/review-diff.ts";
import { MAX_LOG_BYTES } from "../../src/worker/log.ts";
import { aGate } from "./orders.ts";
import { aRepository, filesOf } from "./repository.ts";

test("the agent gets its prompt of 200 KB, its variables and its state files", async () => {
  const repo = aRepository();
  const prompt = "é".repeat(100_000);
  const script = `cat > ~/prompt; echo "$RALPH_ROLE $RALPH_ITERATION $RALPH_ATTEMPT $RALPH_MODEL $RALPH_ITEM"
    cd $RALPH_DIR; pwd; cat progress.md feedback.md iteration.txt status.txt task.md`;
  const { message } = await repo.run(script, { prompt });
  expect(repo.seen("prompt")).toBe(prompt);
  expect(message).toBe(
    `builder 4 2 small Fix the till\n${repo.dir}/.wiggum/ralph\nEarlier notes.\nCI was red.\n4\nrunning\nThe task.`,
  );
});

test("what the agent writes in its folder comes back", async () => {
  const result = await aRepository().run(String.raw`cd $RALPH_DIR
    echo 'Did a step.' >> progress.md; echo 'Which till?' >> feedback.md; printf '\357\273\277Waiting\r\n' > status.txt
    printf '# Fix it\r\n\r\nBecause.\r\n' > pr.md; echo '{"T1": "Done."}' > replies.json
    echo '{"add": [{"title": "More"}]}' > items.json; echo '{"costUsd": 0.4}' > usage.json`);
  expect(result).toMatchObject({
    status: "waiting",
    notes: "Did a step.",
    question: "Which till?",
    title: "Fix it",
    description: "Because.",
    replies: { T1: "Done." },
    items: { add: [{ title: "More" }] },
    usage: { costUsd: 0.4 },
  });
});

test("a malformed file is ignored and noted, and a cost that is not given stays unknown", async () => {
  const result = await aRepository().run(`cd $RALPH_DIR; echo 'Rewritten.' > progress.md; echo '[1' > replies.json
    echo '{"add": 3}' > items.json; echo '{"costUsd": "1"}' > usage.json; echo done > status.txt; mkfifo pr.md`);
  expect(result).toMatchObject({ status: "running", replies: {}, title: "" });
  expect(result.usage).toEqual({});
  expect(result.notes).toMatch(/^Rewritten\.(\nRalph ignored (status.txt|replies.json|items.json|usage.json), .*){4}$/);
});

test.each([
  ["echo Done; echo '<promise>COMPLETE</promise>'; echo", "complete"],
  ["echo 'I will say <promise>COMPLETE</promise>'", "running"],
  ["echo '<promise>COMPLETE</promise>'; echo 'is what I would say'", "running"],
  ["echo '<promise>COMPLETE</promise>' >&2", "running"],
  ["echo '<promise>COMPLETE</promise>'; exit 1", "running"],
  ["echo '<promise>COMPLETE</promise>'; echo error > $RALPH_DIR/status.txt", "error"],
])("`%s` means %s", async (script, status) => {
  expect((await aRepository().run(script)).status).toBe(status);
});

test("a flood of output is capped, and its end is kept", async () => {
  const repo = aRepository();
  const result = await repo.run("yes 'a line of output' | head -c 20000000; echo; echo '<promise>COMPLETE</promise>'");
  expect(result.status).toBe("complete");
  expect(result.message.length).toBeLessThanOrEqual(MAX_RESULT_TEXT);
  expect(repo.log().length).toBeLessThan(MAX_LOG_BYTES + 200_000);
  expect(repo.log()).toMatch(/<\/promise>\n$/);
});

test("a crash keeps the work and says what the agent said", async () => {
  const result = await aRepository().run("echo x > b.txt; echo 'out of luck' >&2; exit 3");
  expect(result.failure).toEqual({ kind: "crash", message: "The agent exited with code 3.\n\nout of luck" });
  expect(filesOf(result)).toEqual({ "b.txt": "x\n" });
});

test.each([
  ["./no-such-agent --go", {}, "Check `agent.command`"],
  ["touch ran", { setup: "echo 'error: no such package'; exit 1" }, "error: no such package"],
  ["touch ran", { commit: "1".repeat(40) }, "git checkout failed"],
  ["touch ran", { skills: ["nowhere"] }, "The skills folder nowhere holds no SKILL.md"],
])("what only a person can fix is a setup failure: %s %o", async (script, order, reason) => {
  const result = await aRepository().run(script, order);
  expect(result).toMatchObject({ changes: [], failure: { kind: "setup", message: expect.stringContaining(reason) } });
});

describe("gates", () => {
  test("only those that the diff touches run, up to the first failure", async () => {
    const gates = [
      aGate("exit 1", "web/"),
      aGate("true", "./api/"),
      aGate("echo 'AssertionError: 1 is not 2' >&2; exit 1"),
      aGate("echo never"),
    ];
    const result = await aRepository().run("mkdir api; touch api/x", { gates });
    expect(result.gates).toEqual([
      { command: "true", passed: true, output: "" },
      { command: gates[2].command, passed: false, output: expect.stringContaining("AssertionError: 1 is not 2") },
    ]);
  });

  test("one that hangs fails at its time limit, and what it wrote stays out of the work", async () => {
    const result = await aRepository().run("touch x", { gates: [aGate("touch report; sleep 600", "", 100)] });
    expect(result.gates).toMatchObject([{ passed: false, output: expect.stringContaining("time limit") }]);
    expect(filesOf(result)).toEqual({ x: "" });
  });

  test("a host that verifies by itself gets the baseline alone", async () => {
    const repo = aRepository();
    const result = await repo.run(
      "touch x",
      { gates: [aGate("echo ran >> ~/gate")], baseline: true },
      { baselineOnly: true },
    );
    expect([result.gates, repo.seen("gate")]).toEqual([[], "ran\n"]);
  });

  test("all run as the baseline, and the agent is told which fail", async () => {
    const gates = [aGate("touch report; echo Error: $((6 * 7)); false", "x/"), aGate("true"), aGate("exit 2", "y/")];
    const result = await aRepository().run("cat", { gates, baseline: true });
    expect(result.message).toMatch(/=== Gates that fail before.*Error: 42.*`exit 2`/s);
    expect(result).toMatchObject({ changes: [], gates: [] });
  });
});

test("a reviewer gets the diff, capped in the prompt and whole on disk, and changes nothing", async () => {
  const repo = aRepository();
  const commit = repo.sh("echo two > a.txt; seq 50000 > z.txt; git add -A; git commit -qm work; git rev-parse HEAD");
  const order = { role: "reviewer", commit, diffFrom: repo.commit, gates: [aGate("false")] } as const;
  const result = await repo.run("cat > ~/prompt; tail -1 $RALPH_DIR/diff.patch; echo mine > a.txt", order);
  expect(result).toMatchObject({ message: "+50000", changes: [], gates: [] });
  expect(repo.seen("prompt")).toMatch(/Read the rest in .*-one\n\+two/s);
  expect(repo.seen("prompt").length).toBeLessThan(MAX_PROMPT_DIFF_BYTES + 500);
});

test("no attribute hides a file's lines from the reviewer", async () => {
  const repo = aRepository();
  const commit = repo.sh(
    "echo '* -diff' > .gitattributes; echo two > a.txt; git add -A; git commit -qm work; git rev-parse HEAD",
  );
  expect((await repo.run("cat", { role: "reviewer", commit, diffFrom: repo.commit })).message).toContain("-one\n+two");
});

test("skills reach a command agent through the prompt", async () => {
  const repo = aRepository({
    "skills/tidy/SKILL.md": "Keep it tidy.",
    "skills/README.md": "",
    "one/SKILL.md": "Be brief.",
  });
  const result = await repo.run("cat", { skills: ["skills", "one/"] });
  expect(result.message).toMatch(/skills\/tidy\/SKILL.md\n\nKeep it tidy\..*one\/SKILL.md\n\nBe brief\./s);
  expect(result.changes).toEqual([]);
});

test("lock files, and what the base calls generated, are named in the prompt and come last on disk", async () => {
  const repo = aRepository({ ".gitattributes": "api/** linguist-generated\n" });
  const commit = repo.sh(`mkdir api; echo made > api/client.js; echo pinned > a.lock; echo written > z.js
    echo 'z.js linguist-generated' >> .gitattributes; git add -A; git commit -qm work; git rev-parse HEAD`);
  const order = { role: "reviewer", commit, diffFrom: repo.commit } as const;
  const { message } = await repo.run("cat > ~/prompt; grep '^+[a-y]' $RALPH_DIR/diff.patch", order);

  expect(repo.seen("prompt")).toMatch(/- a.lock\n- api\/client.js\n\n[^]*\+written/);
  expect(repo.seen("prompt")).not.toMatch(/pinned|\+made/);
  expect(message.trim().split("\n")).toEqual(["+written", "+pinned", "+made"]);
});
