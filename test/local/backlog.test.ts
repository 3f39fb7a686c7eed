import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tryLock } from "../../src/local/state/lock.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aCloneOn } from "./clone.ts";
import { aProject, DONE, exit, judgedBy, until } from "./project.ts";

const BACKLOG = ["run", "--tasks=tasks.md", "--iterations=infinite"];
const BUILD = `echo "$RALPH_ITEM" >> built; echo '{"costUsd": 1}' > "$RALPH_DIR/usage.json"; ${DONE}`;
const APPROVE = `echo '{"approve": true, "findings": []}'; exit`;

const says = (running, words, times = 1) =>
  until(() => {
    if (running.child.exitCode !== null) throw new Error(JSON.stringify(running.output));
    return running.output.stdout.split(words).length > times;
  });
const waits = (running, times) => says(running, "has no open item", times);

function commits(project, list) {
  project.write("tasks.md", list);
  project.git("commit", "--all", "--message=Change the list");
}

test("a standing backlog waits, takes up what is committed, and has one budget for it all", async () => {
  const project = aProject({ "tasks.md": "# Tasks\n" });
  const running = project.start(...BACKLOG, ...project.agent(BUILD), ...judgedBy("true"), "--budget=3");
  await waits(running, 1);
  expect(await project.json("status")).toMatchObject({ status: "waiting", iteration: 0, active: true });

  commits(project, "- [ ] One\n");
  await waits(running, 2);
  expect(project.read("tasks.md")).toBe("- [x] One\n");
  expect(project.state("status.txt")).toBe("waiting\n");
  expect(project.worktrees()).toBe(0);

  // A list that cannot be used is reported, and costs nothing.
  commits(project, "- [ ] 1. A (depends on 2)\n- [ ] 2. B (depends on 1)\n");
  await says(running, "cannot be used");
  // The new item has the position, and so the id, of the one that is done.
  commits(project, "- [ ] Two\n- [x] One\n");
  await waits(running, 3);
  expect(await running.signal("SIGINT")).toMatchObject(exit(130, "ralph resume"));
  expect((await project.ralph("status")).stdout).toContain("interrupted");

  commits(project, "- [x] Two\n- [x] One\n- [ ] Three\n- [ ] Four\n");
  expect(await project.ralph("resume")).toMatchObject(exit(2, "The budget of $3.00 is spent"));
  expect(project.read("built")).toBe("One\nTwo\nThree\n");
  expect(project.iterations()).toEqual([1, 2, 3]);
});

test("an item that cannot be ticked is done once, and one that keeps failing ends the run", async () => {
  const project = aProject({ "tasks.md": "# Plan\n\n### Task 1: One\n\nDo it.\n" });
  const flags = [...project.agent(BUILD), ...judgedBy("! grep Two built"), "--max-attempts=2"];
  const running = project.start(...BACKLOG, ...flags);
  await says(running, "Done, but still open in tasks.md: One.");

  commits(project, "# Plan\n\n### Task 1: One (done)\n\n### Task 2: Two\n");
  expect(await running.ended).toMatchObject(exit(2, "still failed after 2 attempts"));
  expect(project.read("built")).toBe("One\nTwo\nTwo\n");
});

test("a researcher runs beside the backlog, which takes up its list once that is approved", async () => {
  const project = aProject({ "tasks.md": "- [ ] One\n" });
  const agent = project.agent(`
    after() { until [ -e "$OUT/$1" ]; do sleep 0.05; done; }
    case "$RALPH_ROLE $RALPH_ITEM" in
      researcher*) touch "$OUT/researching"; after built; echo notes > findings.md; echo "- [ ] Found" >> tasks.md; ${DONE};;
      "reviewer Find work") cp "$OUT/prompt-$N" "$OUT/review"; after approve; ${APPROVE};;
      reviewer*) ${APPROVE};;
      *) after researching; echo code > code.js; ${BUILD};;
    esac`);
  const flags = [...agent, "--verify=true"];
  const go = (name) => writeFileSync(join(project.outside, name), "");
  const researcher = project.start("run", "Find work", "--mode=research", ...flags);
  const backlog = project.start(...BACKLOG, ...flags);
  await waits(backlog, 1);
  for (const second of [["run", "Other", "--mode=research"], BACKLOG, ["run", "Other"], ["resume"]])
    expect(await project.ralph(...second, ...flags)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already running"),
    });

  go("built");
  await until(() => existsSync(join(project.outside, "review")));
  expect(project.read("tasks.md")).toBe("- [x] One\n- [ ] Found\n");
  const { beside, ...first } = await project.json("status");
  expect([first, ...beside].map(({ title, status }) => `${title}: ${status}`).sort()).toEqual([
    "Find work: running",
    "Work through ./tasks.md: waiting",
  ]);

  go("approve");
  expect(await researcher.ended).toMatchObject(exit(0, "the reviewer approved"));
  expect(project.seen("review")).toContain("findings.md");
  expect(project.seen("review")).not.toContain("code.js");
  await waits(backlog, 2);
  expect(project.read("built")).toBe("One\nFound\n");

  // Whichever folder it got, the backlog is what there is to resume.
  await backlog.signal("SIGINT");
  await waits(project.start("resume"), 1);
});

test("a run decides nothing while the other is between a commit and its record", async () => {
  const project = aProject({ "tasks.md": "- [ ] One\n" });
  const release = tryLock(join(project.dir, ".git"), "turn") as () => void;
  const running = project.start(...BACKLOG, ...project.agent(BUILD), ...judgedBy("true"));
  await says(running, "Waiting for the run beside this one");
  expect(project.runs()).toEqual([]);

  release();
  await waits(running, 1);
  expect(project.runs()).toEqual(["builder 1"]);
});

test("a researcher is not blamed for a builder's red commit", async () => {
  const project = aProject({ "tasks.md": "- [ ] One\n" });
  const agent = project.agent(`
    after() { until [ -e "$OUT/$1" ]; do sleep 0.05; done; }
    case "$RALPH_ROLE $RALPH_ATTEMPT" in
      researcher*) touch "$OUT/researching"; after fixing; echo notes > findings.md;;
      "builder 1") after researching; touch red;;
      *) touch "$OUT/fixing"; after fix; rm red; touch green;;
    esac; ${DONE}`);
  const flags = [...agent, ...judgedBy("! test -e red")];
  const backlog = project.start(...BACKLOG, ...flags);
  const researcher = project.start("run", "Find work", "--mode=research", ...flags, "--max-attempts=1");
  await says(researcher, "Waiting for the run beside this one");

  writeFileSync(join(project.outside, "fix"), "");
  expect(await researcher.ended).toMatchObject(exit(0, "1 iteration"));
  await waits(backlog, 1);
});

test("the two runs share the day's budget", async () => {
  const project = aProject({ "tasks.md": "- [ ] One\n", ".github/ralph.yml": "budget: { day: 1 }\n" });
  const flags = [...project.agent(BUILD), ...judgedBy("true")];
  await waits(project.start(...BACKLOG, ...flags), 1);

  await says(project.start("run", "Find work", "--mode=research", ...flags), "Today's budget of $1.00 is spent");
  expect(project.runs()).toEqual(["builder 1"]);
});

test("a later round's item for another repository is not taken for an earlier one's", async () => {
  const library = aProject({ ".github/ralph.yml": 'gates: [{ command: "true" }]\n' }, { name: "library" });
  const list = (title) => `- [ ] ${title} (repo: local/library)\n- [ ] Use ${title}\n`;
  const project = aProject({ "tasks.md": list("A") });
  const running = project.start(...BACKLOG, "--also", library.dir, ...project.agent(BUILD), ...judgedBy("true"));
  await waits(running, 1);
  commits(project, list("B"));
  await waits(running, 2);

  expect(library.read("built")).toMatch(/^A .*\nB .*\n$/);
  expect(await project.json("status")).toMatchObject({ costUsd: 4, linked: [] });
});

test("with pull requests each round has its own, and the next begins from what is pushed", async () => {
  const sandbox = await startSandbox({ replicas: 0 });
  onTestFinished(() => sandbox.close());
  const { world, project, git } = await aCloneOn(sandbox, { ci: "true", files: { "tasks.md": "- [ ] One\n" } });
  const running = project.start(...BACKLOG, ...project.agent(BUILD), "--review=never", "--git=pr");
  await says(running, "Ralph reads the list again once");

  await world.maintainer.merges(world.pull());
  await git("pull", "origin", "main");
  await waits(running, 1);
  await running.signal("SIGINT");

  const merging = project.start("resume", "--git=pr-merge");
  await waits(merging, 1);
  commits(project, "- [x] One\n- [ ] Two\n");
  await git("push", "origin", "main");
  await waits(merging, 2);

  expect(world.file("built")).toBe("One\nTwo\n");
  expect([1, 2].map((number) => world.pull({ number }).merged)).toEqual([true, true]);
});

test("the list that a researcher has finished starts a backlog", async () => {
  const project = aProject();
  const research = project.agent(`echo "- [ ] Found" > tasks.md; ${DONE}`);
  expect((await project.ralph("run", "Find work", "--mode=research", ...research, ...judgedBy("true"))).code).toBe(0);

  await waits(project.start(...BACKLOG, ...project.agent(BUILD), ...judgedBy("true")), 1);
  expect(project.runs()).toEqual(["researcher 1", "builder 1"]);
});
