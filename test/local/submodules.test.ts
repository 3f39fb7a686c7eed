import { expect, test } from "vitest";
import { aProject, DONE, exit, judgedBy } from "./project.ts";

/** The project has the submodule `lib`, which has the submodule `inner`. */
function aProjectWithSubmodules() {
  const project = aProject();
  project.sh(`git config --global protocol.file.allow always; cd ..
    for name in inner lib; do git init -qb main $name; echo 1 > $name/version; git -C $name add -A; git -C $name commit -qm One; done
    cd lib; git submodule -q add ../inner; git commit -qm Inner
    cd ../project; git submodule -q add ../lib; git submodule -q update --init --recursive; git commit -qm Lib`);
  return project;
}

test("the agent and the gates read submodules as committed, and cannot reach the user's copies", async () => {
  const project = aProjectWithSubmodules();
  project.sh(
    "cd lib; git branch mine; echo stashed > version; git stash -q; echo edited > version; mv ../../lib ../../gone",
  );
  const look = () =>
    project.sh("git submodule -q foreach --recursive 'git for-each-ref; git status -s; git config -l'");
  const before = look();
  const script = `cat lib/version lib/inner/version > found; cd lib; git remote -v > "$OUT/remotes"
    git stash pop; git branch -D mine; git tag v1; git config a.b c; git push origin HEAD:refs/heads/pushed; cd ..`;

  expect(
    await project.run(
      script,
      "[ ! -e found ] || echo 2 > lib/version",
      "cat lib/version lib/inner/version | cmp - found",
    ),
  ).toEqual(exit(0));
  expect(project.read("found")).toBe("1\n1\n");
  expect(look()).toBe(before);
  expect(project.seen("remotes")).not.toContain(project.dir);
});

test("a move to a commit that the agent fetched is committed, and the user's work in the submodule stays", async () => {
  const project = aProjectWithSubmodules();
  project.sh("touch lib/mine; git config submodule.recurse true; cd ../lib; echo 2 > version; git commit -qam Two");

  expect(await project.run("git -C lib pull origin main", "grep 2 lib/version")).toEqual(
    exit(0, "git submodule update"),
  );
  expect(project.git("rev-parse", "HEAD:lib")).toBe(project.git("-C", "../lib", "rev-parse", "HEAD"));
  expect(project.read("lib/version")).toBe("1\n");

  project.git("submodule", "update", "--no-fetch");
  expect(project.read("lib/version")).toBe("2\n");
  expect(project.has("lib/mine")).toBe(true);
});

test("the agent's own commits in submodules reach the user's copies, and are not pushed before they are public", async () => {
  const project = aProjectWithSubmodules();
  project.sh("git clone -q --bare . ../remote.git; git remote add origin ../remote.git; git fetch -q");
  const agent = project.agent(`cd lib/inner; echo 2 > version; git commit -am Two; cd ..; git commit -am Two; ${DONE}`);

  const outcome = await project.ralph("run", "Do it", ...agent, ...judgedBy("grep 2 lib/inner/version"), "--git=push");
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(/done and committed.*submodule.* lib/) });
  project.git("submodule", "update", "--recursive", "--no-fetch");
  expect(project.read("lib/inner/version")).toBe("2\n");
});

test("a move to a commit that the submodule's remote has is pushed", async () => {
  const project = aProjectWithSubmodules();
  project.sh(`git clone -q --bare . ../remote.git; git remote add origin ../remote.git; git fetch -q
    git -C ../lib commit -q --allow-empty -m Two`);
  const agent = project.agent(`git -C lib pull origin main; ${DONE}`);

  expect(await project.ralph("run", "Do it", ...agent, ...judgedBy("true"), "--git=push")).toEqual(exit(0));
  expect(project.git("rev-parse", "origin/main:lib")).toBe(project.git("-C", "../lib", "rev-parse", "HEAD"));
});

test("a submodule that the agent adds is there for the gates", async () => {
  const project = aProjectWithSubmodules();
  project.write(".github/ralph.yml", "unprotect: [.gitmodules]\n");
  expect(await project.run('git submodule add "$OUT/inner" added', "grep 1 added/version")).toEqual(exit(0));
  expect(project.git("ls-tree", "HEAD", "added")).toMatch(/^160000/);
});

test("a commit that the user's copy lacks is fetched, and a submodule with no copy is empty", async () => {
  const project = aProjectWithSubmodules();
  project.sh(`(cd ../lib; echo 2 > version; git commit -qam Two)
    git update-index --cacheinfo 160000,$(git -C ../lib rev-parse HEAD),lib; git commit -qm Two`);
  expect(await project.run("touch made", "grep 2 lib/version")).toEqual(exit(0));

  project.git("submodule", "deinit", "--force", "lib");
  const flags = [...project.agent(`touch more; ${DONE}`), ...judgedBy('test -z "$(ls -A lib)"')];
  expect(await project.ralph("run", "Do more", ...flags)).toEqual(exit(0, "not initialised"));
});

test("the reviewer sees what changed inside a submodule", async () => {
  const project = aProjectWithSubmodules();
  const agent = project.agent(`[ $RALPH_ROLE = builder ] || { echo '{"approve": true, "findings": []}'; exit; }
    echo weakened > lib/version; git -C lib commit -am Two; ${DONE}`);
  expect(await project.ralph("run", "Do it", ...agent, "--verify=true")).toEqual(exit(0));
  expect(project.seen("prompt-2")).toContain("+weakened");
});
