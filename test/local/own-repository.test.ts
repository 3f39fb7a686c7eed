import { expect, test } from "vitest";
import { aProject, exit } from "./project.ts";

/** Everything in the git folder but objects, the index and what a commit on main changes. */
const GIT_FOLDER = `cd .git; find . -type f ! -path './objects/*' ! -path './ralph-*' ! -name index ! -name ORIG_HEAD \\
  ! -path ./logs/HEAD ! -path '*/heads/main' | sort | xargs cksum`;

test("whatever the agent does with git, the user's repository differs only by Ralph's commits", async () => {
  const project = aProject({ file: "old\n" });
  project.sh(`git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main
    git branch feature; git tag v1; echo secret > file; git stash -q; git worktree add -q ../other feature
    git hash-object -w ../.gitconfig > ../loose`);
  const look = () => project.sh(`git ls-remote origin; git cat-file -t $(cat ../loose); ${GIT_FOLDER}`);
  // The clones may lie inside a repository, as they do when the home folder is one.
  project.env.XDG_STATE_HOME = `${project.dir}/.wiggum/ralph/home`;
  const before = look();

  const outcome = await project.ralph(
    "run",
    "Do it",
    ...project.agent(`git remote -v > "$OUT/remotes-$N"; git describe --tags > "$OUT/version-$N"
      git stash; git stash pop; git stash clear; git branch -f feature HEAD; git branch -D feature; git tag -d v1; git tag v2
      git update-ref -d refs/heads/main; git config user.name Agent; git config core.bare true; git config core.bare false
      for remote in origin $(git remote); do git push --force $remote HEAD:refs/heads/pushed :main; done
      git worktree remove --force "$OUT/other"; git reflog expire --expire=now --all; git gc --prune=now
      hooks=$(git rev-parse --git-path hooks); mkdir -p $hooks; echo 'exit 1' > $hooks/pre-commit
      touch made-$N
      case $N in
        1) git checkout -b mine; git add -A; git commit -m Mine; git sparse-checkout set --no-cone '/*';;
        2) rm -rf .git; git init;;
        3) rm -rf .git; git reset --hard v1;;
      esac`),
    ...["--verify=true", "--review=never", "--iterations=4"],
  );

  expect(outcome).toEqual(exit(0));
  expect(look()).toBe(before);
  expect(project.git("log", "--format=%an", "--name-only", "v1..main").split(/\n+/).reverse().join(" ")).toBe(
    "made-1 Test made-2 Test made-3 Test made-4 Test",
  );
  expect(project.git("status", "--porcelain")).toBe("");
  expect(project.seen("remotes-1")).toBe("");
  expect(project.seen("version-4")).toMatch(/^v1-3-/);
});

test("setup can install hooks as it does in any clone, and they stay there", async () => {
  const setup =
    "cp refuse .git/hooks/pre-commit && cp refuse .git/hooks/post-checkout && echo out >> .git/info/exclude";
  const project = aProject({ ".github/ralph.yml": JSON.stringify({ setup }), refuse: "#!/bin/sh\nexit 1\n" });
  project.sh("chmod +x refuse; git commit -qam 'Make the hook executable'");

  expect(await project.run("touch made out; echo '<promise>COMPLETE</promise>'", "test -e made")).toEqual(exit(0));
  expect(project.git("show", "--format=", "--name-only")).toBe("made");
  expect(project.sh("find .git -name pre-commit")).toBe("");
});

test.each([
  ["sparse", "git clone -q --sparse ../origin .; git sparse-checkout set api"],
  ["shallow", "git clone -q --depth=1 file://$HOME/origin ."],
  ["partial and sparse", "git clone -q --filter=blob:none --sparse file://$HOME/origin .; git sparse-checkout set api"],
  ["a linked worktree", "git -C ../origin worktree add -q -b side $PWD"],
])("the gates see the whole commit when the user's checkout is %s", async (_, clone) => {
  const project = aProject({ "api/name": "old", "web/name": "old" });
  project.sh(`git commit -q --allow-empty -m More; git config uploadpack.allowFilter true
    cd ..; mv project origin; mkdir project; cd project; ${clone}`);
  const gate = "git log > /dev/null && for name in */name; do cmp $name api/name || exit; done";

  expect(await project.run("printf new > api/name", gate)).toEqual(exit(2, "differ"));
  expect(
    await project.ralph("resume", ...project.agent(`printf new > web/name; echo '<promise>COMPLETE</promise>'`)),
  ).toEqual(exit(0));
  expect(project.git("show", "HEAD:web/name")).toBe("new");
  expect(project.git("status", "--porcelain")).toBe("");
});
