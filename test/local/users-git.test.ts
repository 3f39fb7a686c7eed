import { expect, test } from "vitest";
import { aProject, DONE, exit, judgedBy, until } from "./project.ts";

/** `main` and `side` have each changed `file`. */
function aProjectWithBranches() {
  const project = aProject({ file: "base\n" }, { env: { GIT_EDITOR: "true" } });
  project.sh(`git switch -qc side; echo side > file; git commit -qam Side
    git switch -q main; echo main > file; git commit -qam Main; echo last > file; git commit -qam Last`);
  return project;
}

/** Shell text for an agent script: what the user does meanwhile. */
const meanwhile = ({ dir }, script) => `(cd '${dir}'; ${script})`;
const EDIT = "GIT_SEQUENCE_EDITOR='sed -i.old s/pick/edit/' git rebase -i HEAD~";

test.each([
  ["rebase", EDIT, "git commit -q --amend -m Reworded; git rebase --continue"],
  [
    "rebase",
    `git switch -q side; git worktree add ../tree main; cd ../tree; ${EDIT}`,
    "git -C ../tree rebase --continue",
  ],
  ["merge", "git merge side", "git commit -qam Merged"],
  ["cherry-pick", "git cherry-pick side", "git add file; git cherry-pick --continue"],
  ["revert", "git revert --no-commit HEAD", "git revert --continue"],
  ["`git am`", "git format-patch -1 --stdout side | git am", "git am --abort"],
  ["bisect", "git bisect start HEAD HEAD~2", "git bisect reset"],
])("Ralph waits for the user's %s (%#), and then commits without another run", async (name, begin, finish) => {
  const project = aProjectWithBranches();
  const head = project.git("rev-parse", "main");
  const running = project.start(
    "run",
    "Do it",
    ...project.agent(`touch made; ${DONE}; ${meanwhile(project, begin)}; true`),
    ...judgedBy("true"),
  );

  await until(() => running.output.stdout.includes(`abort your ${name}`) || running.child.exitCode !== null);
  expect(project.git("rev-parse", "main")).toBe(head);
  project.sh(finish);

  expect(await running.ended).toEqual(exit(0, `abort your ${name}`));
  expect(project.git("show", "--format=", "--name-only", "main")).toBe("made");
  expect(project.runs()).toHaveLength(1);
});

test.each([
  ["rewords the commit that the task began on", 1, "git commit --amend -m Reworded"],
  ["rewords Ralph's last commit", 2, "git commit --amend -m Reworded"],
  ["amends Ralph's last commit", 2, "echo mine > made-1; touch more; git add -A; git commit --amend -m Amended"],
  ["squashes everything", 2, "git reset --soft HEAD~; git commit --amend -m Squashed"],
])("an iteration is kept when the user %s", async (_, iteration, script) => {
  const project = aProject();
  const agent = project.agent(
    `echo $N >> count; touch made-$N; [ $N != ${iteration} ] || { ${meanwhile(project, script)}; ${DONE}; }`,
  );

  expect(await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).toEqual(exit(0));
  expect(project.runs()).toHaveLength(iteration);
  expect(project.git("show", "--format=", "--name-only")).toBe(`count\nmade-${iteration}`);
  expect(project.git("log", "-1", "--format=%s", "HEAD~")).toMatch(/Reworded|Amended|Squashed/);
});

test("an iteration is done again when the user drops the commit that it builds on", async () => {
  const project = aProject();
  const agent = project.agent(
    `touch made-$N; [ $N != 2 ] || ${meanwhile(project, "git reset --hard HEAD~")}; [ $N = 1 ] || ${DONE}`,
  );

  expect(await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).toEqual(exit(0));
  expect(project.git("ls-files")).toBe("README.md\nmade-3");
});

test.each(["--rebase", "--no-rebase"])(
  "after a rejected push, git pull %s and resume judge and push the result",
  async (how) => {
    const project = aProject();
    project.sh(`git clone -q --bare . ../remote.git; git remote add origin ../remote.git; git clone -q ../remote.git ../other
    cd ../other; touch theirs; git add -A; git commit -qm Theirs; git push -q`);
    const flags = [...project.agent(`touch made; ${DONE}`), ...judgedBy("ls > $HOME/judged"), "--git=push"];
    expect(await project.ralph("run", "Do it", ...flags)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("rejected"),
    });

    project.git("pull", how, "--no-edit", "origin", "main");
    expect(await project.ralph("resume")).toEqual(exit(0));
    expect(project.git("-C", "../remote.git", "rev-parse", "main")).toBe(project.git("rev-parse", "HEAD"));
    expect(project.seen("judged")).toBe("README.md\nmade\ntheirs\n");
    expect(project.runs()).toHaveLength(1);

    // Later commits are no part of the finished task.
    project.git("commit", "--allow-empty", "--message=Mine");
    expect(await project.ralph("resume")).toEqual(exit(0));
    expect(project.git("rev-parse", "origin/main")).toBe(project.git("rev-parse", "HEAD~"));
  },
);
