import { expect, test } from "vitest";
import { aProject, DONE, isAlive, judgedBy, until } from "./project.ts";

test("red then green ends done at attempt 2, with the gate's error in the second prompt", async () => {
  const project = aProject();
  const agent = project.agent(`echo $N > answer; echo thinking $N; echo "note $N" >> "$RALPH_DIR/progress.md"
    echo '{"costUsd": 0.25}' > "$RALPH_DIR/usage.json"; ${DONE}`);
  const gate = judgedBy(`grep -qx 2 answer || { echo "Error: the answer is $(cat answer)"; exit 1; }`);

  const { code, stdout } = await project.ralph("run", "Find the answer", ...agent, ...gate);

  expect(code).toBe(0);
  expect(stdout).not.toContain("\x1b");
  expect(project.seen("prompt-2")).toContain("the answer is 1");
  expect(project.iterations()).toEqual([1, 2]);
  expect(project.git("ls-files")).toBe("README.md\nanswer");
  expect(project.git("status", "--porcelain")).toBe("");
  expect(project.worktrees()).toBe(0);
  expect(project.state("task.md")).toBe("Find the answer\n");
  expect(project.state("progress.md")).toMatch(/note 1[^]*note 2/);
  expect(project.state("logs/iteration-0002.log")).toContain("thinking 2");
  expect(project.state("iteration.txt")).toBe("2\n");
  expect(project.state("status.txt")).toBe("complete\n");
  expect(await project.json("status")).toMatchObject({ status: "ready", attempt: 2, iteration: 2, costUsd: 0.5 });
  expect((await project.ralph("run")).code).toBe(0);
  expect(project.runs()).toHaveLength(2);
});

test("three reds end blocked after three runs, and resume tries again with the directions", async () => {
  const project = aProject();
  const agent = project.agent(`echo $N > answer; ${DONE}`);

  const blocked = await project.json("run", "Find the answer", ...agent, ...judgedBy("grep -qx 4 answer"));
  expect(blocked).toMatchObject({ code: 2, status: "blocked", attempt: 3, maxAttempts: 3 });
  expect(project.runs()).toHaveLength(3);

  expect((await project.ralph("resume", "--directions", "stop guessing")).code).toBe(0);
  expect(project.seen("prompt-4")).toContain("stop guessing");
});

test.each([
  ["complete with no change", DONE],
  ["a mention of the promise", 'touch a; echo "I will say <promise>COMPLETE</promise> later"'],
  ["a change to a protected path", `mkdir -p .github; touch .github/x.yml; ${DONE}`],
])("%s is not done", async (_, script) => {
  const project = aProject();
  const { code } = await project.ralph(
    "run",
    "Do it",
    ...project.agent(script),
    ...judgedBy("true"),
    "--max-attempts=1",
  );
  expect(code).toBe(2);
  expect(project.has(".github")).toBe(false);
});

test("a question waits for an answer in feedback.md", async () => {
  const project = aProject();
  const agent = project.agent(`if grep -q teal "$RALPH_DIR/feedback.md"; then touch teal; ${DONE}
    else echo "Which colour?" >> "$RALPH_DIR/feedback.md"; echo waiting > "$RALPH_DIR/status.txt"; fi`);

  const asked = await project.ralph("run", "Paint it", ...agent, ...judgedBy("true"));
  expect(asked).toMatchObject({ code: 3, stdout: expect.stringContaining("Which colour?") });
  expect(project.state("status.txt")).toBe("waiting\n");
  expect((await project.ralph("resume")).code).toBe(3);

  project.write(".wiggum/ralph/feedback.md", `\uFEFF${project.state("feedback.md")}teal\n`.replaceAll("\n", "\r\n"));
  expect((await project.ralph("resume")).code).toBe(0);
  expect(project.runs()).toHaveLength(2);
});

test("a spent budget blocks, and a larger one goes on", async () => {
  const project = aProject();
  const agent = project.agent(`touch $N; echo '{"costUsd": 1}' > "$RALPH_DIR/usage.json"; [ $N -lt 3 ] || ${DONE}`);

  expect(await project.json("run", "Do it", ...agent, ...judgedBy("true"), "--budget=2")).toMatchObject({ code: 2 });
  expect(project.runs()).toHaveLength(2);
  expect(await project.json("resume", "--budget=5")).toMatchObject({ code: 0, costUsd: 3 });
});

test("the reviewer's finding goes to the builder, and its approval finishes", async () => {
  const project = aProject();
  const agent = project.agent(`case $RALPH_ROLE$N in
    reviewer2) echo '{"approve": false, "findings": [{"file": "1", "blocking": true, "text": "Name it better"}]}';;
    reviewer*) echo '{"approve": true, "findings": []}';;
    *) touch $N; ${DONE};; esac`);

  expect((await project.ralph("run", "Do it", ...agent, "--verify=true")).code).toBe(0);
  expect(project.runs()).toEqual(["builder 1", "reviewer 2", "builder 3", "reviewer 4"]);
  expect(project.seen("prompt-3")).toContain("Name it better");
});

test("a deleted test waits for the user, who accepts it with resume", async () => {
  const project = aProject({ "sum.test.js": "test('adds', () => expect(1 + 1).toBe(2));\n" });
  const waiting = await project.ralph("run", "Tidy", ...project.agent(`rm sum.test.js; ${DONE}`), ...judgedBy("true"));
  expect(waiting).toMatchObject({ code: 3, stdout: expect.stringContaining("sum.test.js") });
  expect((await project.ralph("resume")).code).toBe(0);
});

test("a number of iterations ignores complete, past the cap", async () => {
  const project = aProject({ ".github/ralph.yml": "maxIterations: 2\n" });
  const agent = project.agent(`echo $N > count; ${DONE}`);
  const gate = judgedBy(`echo >> '${project.outside}/gates'`);

  expect((await project.ralph("run", "Count", ...agent, ...gate, "--iterations=4")).code).toBe(0);
  expect(project.iterations()).toEqual([1, 2, 3, 4]);
  // Once for the baseline, and once for each commit.
  expect(project.seen("gates")).toHaveLength(5);
});

test("an infinite loop with nothing to do waits, until it is stopped", async () => {
  const project = aProject();
  const running = project.start("run", "Watch", ...project.agent(DONE), ...judgedBy("true"), "--iterations", "-1");
  await until(() => project.has(".wiggum/ralph/status.txt") && project.state("status.txt") === "waiting\n");
  expect((await running.signal("SIGINT")).code).toBe(130);
  expect(project.runs()).toEqual(["builder 1"]);
});

test("only the gates that the work touches run, and a pass is carried over while its folder is unchanged", async () => {
  const project = aProject();
  const gates = ["api", "web", "docs"].map((name) => ({
    pathPrefix: `${name}/`,
    command: `echo ${name} >> '${project.outside}/gates'`,
  }));
  project.write(".github/ralph.yml", JSON.stringify({ gates, review: { when: "never" } }));
  const agent = project.agent(`mkdir -p api web; if [ $N = 1 ]; then touch api/a; else touch web/b; ${DONE}; fi`);

  expect((await project.ralph("run", "Do it", ...agent)).code).toBe(0);
  expect(project.seen("gates").trim().split("\n")).toEqual(["api", "web", "docs", "api", "web"]);
});

test("work that touches no gate's folder is judged by them all", async () => {
  const project = aProject({ ".github/ralph.yml": "gates: [{ pathPrefix: api/, command: test ! -e broken }]\n" });
  const agent = project.agent(`touch broken; ${DONE}`);
  expect((await project.ralph("run", "Do it", ...agent, "--review=never", "--max-attempts=1")).code).toBe(2);
});

test("what setup starts serves the gates and is then ended, and a gate that hangs is stopped", async () => {
  const project = aProject();
  const pid = `'${project.outside}/pid'`;
  const gates = [{ command: `kill -0 $(cat ${pid})` }, { command: "[ ! -e made ] || sleep 300", timeout: "1s" }];
  project.write(".github/ralph.yml", JSON.stringify({ setup: `sleep 300 >/dev/null 2>&1 & echo $! > ${pid}`, gates }));

  const { code, stdout } = await project.ralph("run", "Do it", ...project.agent("touch made"), "--max-attempts=1");
  expect(code).toBe(2);
  expect(stdout).toMatch(/passed kill[^]*time limit of 1s/);
  expect(isAlive(Number(project.seen("pid")))).toBe(false);
});

test("words in feedback.md reopen a finished task, and --force starts it again with the same flags", async () => {
  const project = aProject();
  await project.ralph("run", "Do it", ...project.agent(`touch $N; ${DONE}`), ...judgedBy("true"));
  expect(await project.ralph("run", "--iterations=3")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--force"),
  });

  project.write(".wiggum/ralph/feedback.md", "stop\n");
  expect(await project.json("resume")).toMatchObject({ code: 0, iteration: 2 });
  expect(await project.json("run", "--force", "--iterations=3")).toMatchObject({ code: 0, iteration: 3 });
});
