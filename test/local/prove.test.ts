import { expect, test } from "vitest";
import { aProject, DONE, exit, judgedBy } from "./project.ts";

const FILES = { value: "1\n", "test/value.sh": "test -f value\n", ".gitignore": "node_modules\n" };

test("`ralph prove` uses the settings and the installed packages, and leaves the checkout alone", async () => {
  const project = aProject({ ...FILES, ".github/ralph.yml": "proof: { command: sh node_modules/runner }\n" });
  project.write("node_modules/runner", "touch ran node_modules/ran; sh test/value.sh");
  project.sh(`git switch -qc fix; echo 2 > value; echo 'grep 2 value' >> test/value.sh; git commit -qam Fix
    echo unsaved > value`);
  const state = () => project.sh("git status --short; git for-each-ref; git count-objects; ls node_modules; cat value");
  const before = state();

  expect(await project.json("prove")).toMatchObject({ code: 0, outcome: "proven", flags: [] });
  expect(await project.ralph("prove", "--command", "false")).toMatchObject(exit(0, "inconclusive: The command fails"));
  expect(await project.ralph("prove", "--base", "nowhere")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--base"),
  });
  expect([state(), project.worktrees()]).toEqual([before, 0]);
});

test("`ralph run --proof` is remembered, sends work with no test back once, and shows each outcome", async () => {
  const project = aProject(FILES);
  const agent = project.agent(`echo 2 > value; [ $N = 1 ] || echo 'grep 2 value' >> test/value.sh; ${DONE}`);
  await project.ralph("init", "Make it 2", ...agent, ...judgedBy("true"), "--proof", "sh test/value.sh");
  const { code, stdout } = await project.ralph("run");
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/No test notices the change[^]*The tests notice the change/),
  });
  expect([project.runs(), project.worktrees()]).toEqual([["builder 1", "builder 2"], 0]);
});
