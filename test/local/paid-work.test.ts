import { execSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aProject, DONE, exit, judgedBy, until } from "./project.ts";

const COST = `echo '{"costUsd": 1}' > "$RALPH_DIR/usage.json"`;
const HANG = '[ $N != 1 ] || { touch "$OUT/hung"; sleep 300; }';
const hung = (project) => until(() => project.has("../hung"));

test("Ctrl-C beside a file that is too large keeps the rest of the iteration", async () => {
  const project = aProject();
  const agent = project.agent(`touch made; head -c 11000000 /dev/zero > stray; ${HANG}`);
  const running = project.start("run", "Do it", ...agent, ...judgedBy("true"));
  await hung(project);

  expect((await running.signal("SIGINT")).code).toBe(130);
  expect(project.git("ls-files")).toBe("README.md\nmade");
  expect(project.state("progress.md")).toContain("stray");
});

test.each([
  [
    "the result is saved",
    'for order in "$OUT"/project/.wiggum/ralph/state/runs/*; do ln -s /dev/full "${order%order.json}result.json.new"; done',
  ],
  ["git reads the work", 'echo add > "$OUT/full"'],
  ["git writes the commit", 'echo commit-tree > "$OUT/full"'],
])("a disk that is full when %s does not run the agent again", async (_, fill) => {
  const project = aProject();
  project.write(
    "../bin/git",
    `#!/bin/sh\nfull=$(cat '${project.outside}/full' 2>/dev/null)
    case " $* " in *" \${full:-nothing} "*) echo 'fatal: write error: No space left on device' >&2; exit 128;; esac
    PATH='${process.env.PATH}' exec git "$@"`,
  );
  chmodSync(join(project.outside, "bin/git"), 0o755);
  project.env.PATH = `${project.outside}/bin:${process.env.PATH}`;

  expect(await project.run(`touch made; ${COST}; ${fill}`, "true")).toEqual(exit(3, "disk is full"));
  expect((await project.ralph("resume")).code).not.toBe(0);
  project.sh("rm -f ../full .wiggum/ralph/state/runs/*.new");

  expect(await project.json("resume")).toMatchObject({ code: 0, attempt: 1, costUsd: 1 });
  expect(project.runs()).toHaveLength(1);
  expect(project.has("made")).toBe(true);
  expect(project.worktrees()).toBe(0);
});

test.each([
  ["in the agent", HANG, 2],
  [
    "after the agent",
    'for order in "$OUT"/project/.wiggum/ralph/state/runs/*; do mkfifo "${order%order.json}result.json.new"; done',
    1,
  ],
])("a task that the first release was killed in, %s, is resumed from its linked worktree", async (_, hang, runs) => {
  const project = aProject({ ".github/ralph.yml": "setup: touch litter\n", gone: "Old" });
  execSync(`git archive 461a3d5 dist | tar -x -C '${project.outside}'`, { cwd: join(import.meta.dirname, "../..") });
  const current = project.cli;
  project.cli = join(project.outside, "dist/cli.js");
  const agent = project.agent(`touch part-$N; rm -f gone; ${COST}; ${hang}; ${DONE}`);
  const running = project.start("run", "Do it", ...agent, ...judgedBy("true"));
  const isOver = () => project.sh(`cat ../.local/state/ralph/*/1.ralph/journal.json || true`).includes('"turn"');
  await until(() => project.has("../hung") || isOver());
  await running.signal("SIGKILL");
  project.sh("rm -f .wiggum/ralph/state/runs/*.new");

  project.cli = current;
  expect(await project.json("resume")).toMatchObject({ code: 0, attempt: 1, costUsd: runs });
  expect(project.runs()).toHaveLength(runs);
  expect(project.git("show", "--format=", "--name-status", `HEAD~${runs - 1}`)).toBe("D\tgone\nA\tpart-1");
  expect(project.worktrees()).toBe(0);
});
