import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aProject, DONE, isAlive, judgedBy, until } from "./project.ts";

/** Shell text that hangs the first time it is reached, having written its process id to the file `hung`. */
const hangOnce = ({ outside }) => `[ -e '${outside}/hung' ] || { sleep 300 & echo $! > '${outside}/hung'; wait; }`;
const hung = async (project) => Number(await until(() => project.seen("hung")));

test("after kill -9 in the agent, resume ends the orphan and keeps its partial work", async () => {
  const project = aProject();
  const agent = project.agent(`touch part-$N; [ $N = 1 ] || { ${hangOnce(project)}; }; [ $N != 3 ] || ${DONE}`);
  const running = project.start("run", "Do it", ...agent, ...judgedBy("true"));
  const orphan = await hung(project);
  await running.signal("SIGKILL");

  expect(await project.json("resume")).toMatchObject({ code: 0, attempt: 1 });
  expect(isAlive(orphan)).toBe(false);
  expect(project.runs()).toEqual(["builder 1", "builder 2", "builder 3"]);
  expect(project.iterations()).toEqual([1, 2, 3]);
  expect(project.has("part-2")).toBe(true);
  expect(project.worktrees()).toBe(0);
});

test.each([
  ["the baseline", (hang) => `[ -e made ] || { ${hang}; }`],
  ["a gate", (hang) => `[ ! -e made ] || { ${hang}; }`],
])("after kill -9 in %s, resume runs the agent once in all", async (_, gate) => {
  const project = aProject();
  const running = project.start(
    "run",
    "Do it",
    ...project.agent(`touch made; ${DONE}`),
    ...judgedBy(gate(hangOnce(project))),
  );
  const orphan = await hung(project);
  await running.signal("SIGKILL");

  expect((await project.ralph("resume")).code).toBe(0);
  expect(isAlive(orphan)).toBe(false);
  expect(project.runs()).toHaveLength(1);
  expect(project.iterations()).toHaveLength(1);
});

test.each([
  ["as the finished work is being read", "status", ""],
  ["before the branch moves", "--ff-only", ""],
  ["just after the branch moves", "--ff-only", '"$GIT" "$@";'],
])("after kill -9 %s, resume makes that commit once", async (_, word, first) => {
  const project = aProject();
  // A stand-in for git that kills Ralph on the first such command after the agent.
  project.write(
    "../bin/git",
    `#!/bin/sh\nGIT=$(PATH='${process.env.PATH}' command -v git)
    case "$*" in *${word}*) [ -e '${project.outside}/runs' ] && mkdir '${project.outside}/once' 2>/dev/null && { ${first} kill -9 $(ls '${project.dir}/.git/ralph-locks'); exit 1; };; esac
    exec "$GIT" "$@"`,
  );
  chmodSync(join(project.outside, "bin/git"), 0o755);
  project.env.PATH = `${project.outside}/bin:${process.env.PATH}`;
  const agent = project.agent(`touch made; echo '{"costUsd": 1}' > "$RALPH_DIR/usage.json"; ${DONE}`);

  expect((await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).code).toBe(null);
  expect(await project.json("resume")).toMatchObject({ code: 0, costUsd: 1 });
  expect(project.runs()).toEqual(["builder 1"]);
  expect(project.iterations()).toEqual([1]);
});

test("a second run is refused, and Ctrl-C leaves the partial work but no process or worktree", async () => {
  const project = aProject();
  const agent = project.agent(
    `touch part-$N; echo '{"costUsd": 1}' > "$RALPH_DIR/usage.json"; ${hangOnce(project)}; ${DONE}`,
  );
  const running = project.start("run", "Do it", ...agent, ...judgedBy("true"));
  const sleeper = await hung(project);

  expect(await project.ralph("run", "Another")).toMatchObject({ code: 1, stderr: expect.stringContaining("already") });
  expect(await project.json("status")).toMatchObject({ status: "running", active: true });

  expect((await running.signal("SIGINT")).code).toBe(130);
  expect(isAlive(sleeper)).toBe(false);
  expect(project.worktrees()).toBe(0);
  expect(project.has("part-1")).toBe(true);
  expect(await project.json("status")).toMatchObject({ active: false, iteration: 1, costUsd: 1 });
  expect(await project.json("resume")).toMatchObject({ code: 0, attempt: 1, iteration: 2 });
});

test("a lock whose process id now belongs to something else is stale", async () => {
  const project = aProject();
  project.write(`.git/ralph-locks/${process.pid}`, "1");
  expect((await project.ralph("run", "Do it", ...project.agent(`touch a; ${DONE}`), ...judgedBy("true"))).code).toBe(0);
});
