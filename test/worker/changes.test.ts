import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aRepository, filesOf } from "./repository.ts";

const base64 = (text: string) => Buffer.from(text, "latin1").toString("base64");

test("binary files, executable bits, links, deletions, renames and odd names arrive byte for byte", async () => {
  const repo = aRepository({ "gone.txt": "x\n", "old.txt": "moved\n", "tool.sh": "true\n", "same.txt": "same\n" });
  const result = await repo.run(String.raw`
    printf '\000\377\r\n\200' > data.bin; chmod +x tool.sh; ln -s tool.sh link; rm gone.txt; mv old.txt new.txt
    printf 'a\r\n' > 'größe 日本.txt'; : > "$(printf 'two\nlines "q"')"; touch same.txt; mkfifo pipe; mkdir empty`);
  expect(result.changes).toEqual([
    { path: "data.bin", mode: "100644", content: base64("\0\xff\r\n\x80") },
    { path: "gone.txt", mode: "deleted" },
    { path: "größe 日本.txt", mode: "100644", content: base64("a\r\n") },
    { path: "link", mode: "120000", content: base64("tool.sh") },
    { path: "new.txt", mode: "100644", content: base64("moved\n") },
    { path: "old.txt", mode: "deleted" },
    { path: "tool.sh", mode: "100755", content: base64("true\n") },
    { path: 'two\nlines "q"', mode: "100644", content: "" },
  ]);
});

test("a file may become a folder, and a folder a file or a link", async () => {
  const repo = aRepository({ file: "1", "folder/x": "2", "linked/x": "3", "other/x": "3" });
  const result = await repo.run(
    "rm -r file folder linked; mkdir file; echo a > file/x; echo b > folder; ln -s other linked",
  );
  expect(filesOf(result)).toEqual({
    file: null,
    "file/x": "a\n",
    folder: "b\n",
    "folder/x": null,
    linked: "other",
    "linked/x": null,
  });
});

test.each([
  ["commits on another branch", "git checkout -qb mine; git add -A; git commit -qm mine"],
  [
    "hides files from git",
    "mkdir -p .git/info; echo b.txt > .git/info/exclude; git update-index --assume-unchanged a.txt",
  ],
  ["hides files from git everywhere", "mkdir -p ~/.config/git; echo b.txt > ~/.config/git/ignore"],
  ["sets a monitor and a bare repository", "git config core.fsmonitor 'touch ~/ran'; git config core.bare true"],
  ["breaks the index and leaves a lock", "echo junk > .git/index; touch .git/index.lock"],
  ["deletes .git", "rm -rf .git"],
  ["deletes its state folder", "rm -rf .wiggum"],
])("the work is whole when the agent %s", async (_, mischief) => {
  const repo = aRepository();
  const result = await repo.run(`echo two > a.txt; echo new > b.txt; ${mischief}`);
  expect(result.failure).toBeUndefined();
  expect(filesOf(result)).toEqual({ "a.txt": "two\n", "b.txt": "new\n" });
  expect(existsSync(join(repo.root, "ran"))).toBe(false);
});

test("ignored files and state files stay out, unless an ignored one is added on purpose", async () => {
  const repo = aRepository({ ".gitignore": "*.log\n" });
  const result = await repo.run("echo x > a.log; echo y > b.log; git add -f b.log .wiggum; echo z > .wiggum/other");
  expect(filesOf(result)).toEqual({ "b.log": "y\n" });
});

test("a new folder in which the agent ran git init arrives as its files", async () => {
  const repo = aRepository({ ".gitignore": "*.log\n" });
  const result = await repo.run("git init -q app; echo x > app/main.rs; echo y > app/build.log");
  expect(filesOf(result)).toEqual({ "app/main.rs": "x\n" });
});

test("line endings are stored as .gitattributes asks", async () => {
  const repo = aRepository({ ".gitattributes": "*.bat text eol=crlf\n", "old.bat": "same\n" });
  const result = await repo.run(String.raw`printf 'a\r\n' | tee new.bat > new.txt`);
  expect(filesOf(result)).toEqual({ "new.bat": "a\n", "new.txt": "a\r\n" });
});

test("what setup made is no part of the work, unless the agent then changes it", async () => {
  const repo = aRepository({ lock: "0\n", restored: "0\n", removed: "0\n" });
  const setup = "for f in made edited dropped remade lock restored; do echo 1 > $f; done; rm removed";
  const result = await repo.run("echo 2 >> edited; rm dropped; echo 1 > remade; echo 0 > restored", { setup });
  expect(filesOf(result)).toEqual({ edited: "1\n2\n" });
});

test.each([
  ["untracks a file that is now ignored", "echo a.txt > .gitignore; git rm -q --cached a.txt", [".gitignore", "a.txt"]],
  ["starts a new repository", "rm -rf .git; echo a.txt > .gitignore; git init -q; git add -A", [".gitignore"]],
  ["makes the checkout sparse", "git sparse-checkout set --no-cone /b.txt; ! test -e a.txt", []],
  [
    "commits a repository of its own",
    "git init -q app; cd app; touch x; git add x; git commit -qm x; cd ..; git add -A",
    ["app/x"],
  ],
  ["nests two new repositories", "git init -q app/in; git init -q app; touch app/x app/in/y", ["app/in/y", "app/x"]],
])("the work is what was meant when the agent %s", async (_, script, paths) => {
  const result = await aRepository().run(script);
  expect([result.failure, Object.keys(filesOf(result))]).toEqual([undefined, paths]);
});

test("what setup staged or committed is no part of the work", async () => {
  const setup = "touch b; git add b; git -c user.name=a -c user.email=a@b commit -qm b; touch c; git add c";
  expect(filesOf(await aRepository().run("touch d; git add d", { setup }))).toEqual({ d: "" });
});

test("a name that is not UTF-8 is refused", async () => {
  const result = await aRepository().run(String.raw`touch "$(printf 'caf\351')"`);
  expect(result.failure?.message).toContain("is not UTF-8");
});

test("the notes name the new files that git ignores, but no packages, caches or earlier files", async () => {
  const repo = aRepository({ ".gitignore": "lib/\nnode_modules/\ndist/\n__pycache__/\n*.log\n.cache\n" });
  const result = await repo.run(
    `mkdir -p node_modules/x/lib dist src/__pycache__ .cache; echo Mine. >> $RALPH_DIR/progress.md
     touch src/lib/u.sh node_modules/x/lib/i.js dist/a.js src/__pycache__/a.pyc run.log .cache/x`,
    { setup: "mkdir -p src/lib; touch src/lib/earlier.sh" },
  );
  expect(result.notes).toMatch(
    /^Git ignores these new files, so they are not in the commit: src\/lib\/u\.sh\. If .*\nMine\.$/,
  );
});

test("work can start from a commit with no files", async () => {
  const repo = aRepository();
  const commit = repo.sh("git commit-tree -m empty $(git mktree < /dev/null)");
  expect(filesOf(await repo.run("echo x > a.txt", { commit }))).toEqual({ "a.txt": "x\n" });
});

test("files that the host put in the tree stay there, and stay out of the work", async () => {
  const repo = aRepository();
  repo.sh("echo tool > installed");
  expect(await repo.run("cat installed")).toMatchObject({ message: "tool", changes: [] });
});
