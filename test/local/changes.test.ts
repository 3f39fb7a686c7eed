import fc from "fast-check";
import { expect, test } from "vitest";
import { randomWork, reasonsFor, sh, treeByGit } from "../worker/random-work.ts";
import { aProject, DONE, judgedBy, until } from "./project.ts";

const shell = (project, script) => sh(script, project.dir, project.env);
const run = (project, agent, gate = "true", attempts = 1) =>
  project.json("run", "Do it", ...project.agent(`${agent}\n${DONE}`), ...judgedBy(gate), `--max-attempts=${attempts}`);

const CASES = fc.sample(randomWork({ withSettings: true }), {
  seed: Number(process.env.SEED ?? 2),
  numRuns: Number(process.env.RUNS ?? 4),
});

test.each(CASES)("random work %# is committed as git add -A would, or refused with the reason", async (work) => {
  const project = aProject();
  shell(project, work.prepare);
  const [before, expected] = [project.git("rev-parse", "HEAD"), treeByGit(project.dir, work.edits, project.env)];
  await run(project, work.edits);

  if (project.git("rev-parse", "HEAD") === before)
    expect(project.state("feedback.md")).toMatch(reasonsFor(work, expected));
  else expect(project.git("rev-parse", "HEAD^{tree}")).toBe(expected);
});

test("a filtered file is committed through its filter, though the agent deletes .git", async () => {
  const project = aProject({ ".gitattributes": "*.vault filter=scramble\n" });
  for (const way of ["clean", "smudge"]) project.git("config", `filter.scramble.${way}`, "tr a-z n-za-m");

  expect(await run(project, "echo abc > a.vault; rm -rf .git", "grep abc a.vault")).toMatchObject({ code: 0 });
  expect([project.git("show", "HEAD:a.vault"), project.read("a.vault")]).toEqual(["nop", "abc\n"]);
});

test("a submodule's move is committed, and the gate sees the new commit", async () => {
  const project = aProject();
  const commitIn = (text) => `(cd ~/lib; echo ${text} > n; git add n; git commit -qm ${text}; git rev-parse HEAD)`;
  shell(project, `git config --global protocol.file.allow always; git init -qb main ~/lib; ${commitIn("old")}`);
  const latest = shell(project, `git submodule -q add ~/lib lib; git commit -qm lib; ${commitIn("new")}`);

  const outcome = await run(project, "git submodule -q update --init --remote", "grep new lib/n");
  expect([outcome.code, project.git("rev-parse", "HEAD:lib")]).toEqual([0, latest]);
});

test("an agent whose work fails for want of an ignored file is told which", async () => {
  const project = aProject({ ".gitignore": "lib/\n" });
  const agent =
    "mkdir -p src/lib; echo true > src/lib/u.sh; echo $N > n; if [ $N = 2 ]; then git add -f src/lib/u.sh; fi";

  expect(await run(project, agent, "sh src/*/*.sh", 2)).toMatchObject({ code: 0 });
  expect(project.seen("prompt-2")).toContain(
    "Git ignores these new files, so they are not in the commit: src/lib/u.sh.",
  );
});

test("Ctrl-C beside a stray file of 11 MB keeps the rest of the iteration", async () => {
  const project = aProject();
  const agent = project.agent("echo half > work.txt; truncate -s 11M stray; echo yes > $OUT/ready; sleep 600");
  const running = project.start("run", "Do it", ...agent, ...judgedBy("true"));
  await until(() => project.seen("ready"));
  await running.signal("SIGINT");

  expect(project.git("ls-tree", "--name-only", "HEAD")).toBe("README.md\nwork.txt");
  expect(project.state("progress.md")).toContain("stray (over 10 MB)");
});
