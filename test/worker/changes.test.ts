import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES, MAX_FILES } from "../../src/core/guards/limits.ts";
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

test("a reused tree starts clean, keeps what is ignored, and survives the loss of its link", async () => {
  const repo = aRepository({ ".gitignore": "cache\n", "a.txt": "one\n" });
  const dir = join(repo.root, "linked");
  repo.sh(`git worktree add -q --detach ${dir}`);
  await repo.run(
    "echo two > a.txt; touch stray cache; touch $(git rev-parse --git-dir)/index.lock; rm .git",
    {},
    { dir },
  );
  const result = await repo.run("ls; cat a.txt", {}, { dir });
  expect(result).toMatchObject({ message: "a.txt\ncache\none", changes: [] });
});

test.each(["git update-index --skip-worktree a.txt", "echo junk > .git/index"])(
  "`%s` in one iteration does not cost the next its work",
  async (mischief) => {
    const repo = aRepository();
    await repo.run(`echo two > a.txt; ${mischief}`);
    expect(filesOf(await repo.run("echo more >> a.txt"))).toEqual({ "a.txt": "one\nmore\n" });
  },
);

test("work can start from a commit with no files", async () => {
  const repo = aRepository();
  const commit = repo.sh("git commit-tree -m empty $(git mktree < /dev/null)");
  expect(filesOf(await repo.run("echo x > a.txt", { commit }))).toEqual({ "a.txt": "x\n" });
});

test("files that the host put in the tree stay there, and stay out of the work", async () => {
  const repo = aRepository();
  repo.sh("echo tool > installed");
  expect(await repo.run("cat installed", {}, { keepUntracked: true })).toMatchObject({ message: "tool", changes: [] });
});

test.each([
  [`head -c ${MAX_FILE_BYTES + 1} /dev/zero > big`, "big is over 10 MB"],
  [`for f in a b c; do head -c ${MAX_FILE_BYTES} /dev/zero > $f; done`, "The change is over 25 MB"],
  [`seq ${MAX_FILES + 1} | xargs touch`, "has 1001 files"],
])("work past a size limit is withheld: %s", async (script, reason) => {
  const result = await aRepository().run(`${script}; echo complete > $RALPH_DIR/status.txt`);
  expect(result).toMatchObject({ status: "running", changes: [], failure: { kind: "withheld" } });
  expect(result.failure?.message).toContain(reason);
});
