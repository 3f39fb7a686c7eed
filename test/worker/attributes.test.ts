import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { aRepository, filesOf } from "./repository.ts";

const ROT13 = "tr a-z n-za-m";
const SCRAMBLE = `git config filter.scramble.clean '${ROT13}'; git config filter.scramble.smudge '${ROT13}'`;
const TEXT = "one secret\ntwo secrets\nthree secrets\nfour secrets\n";

/** A repository in which `script` has run, with all that it made committed. */
function prepared(script) {
  const repo = aRepository();
  const commit = repo.sh(`${script}; git add -A; git commit -qm more --allow-empty; git rev-parse HEAD`);
  return { ...repo, run: (agent, host = {}) => repo.run(agent, { commit }, host) };
}

const aVault = (more = "true") =>
  prepared(
    `${SCRAMBLE}; echo '*.vault filter=scramble' > .gitattributes; mkdir keys; printf '${TEXT}' > keys/a.vault; ${more}`,
  );

const refusalOf = ({ changes, failure }) =>
  changes.length === 0 && failure?.kind === "withheld" ? failure.message : "";

describe("a filter", () => {
  test.each([
    "true",
    "rm -rf .git",
    "git config filter.scramble.clean cat",
    "git config --global filter.scramble.process false",
    "mkdir -p .git/info; echo '* -filter' > .git/info/attributes",
    "git update-index --cacheinfo 100644,$(git hash-object -w --no-filters keys/a.vault),keys/a.vault",
  ])("stores an edit as it was configured before the agent ran `%s`", async (then) => {
    const result = await aVault().run(`echo abc > keys/a.vault; echo def > b.vault; ${then}`);
    expect(filesOf(result)).toEqual({ "b.vault": "qrs\n", "keys/a.vault": "nop\n" });
  });

  test("finds its key in the git folder, even when the agent has deleted that", async () => {
    const filter = `git config filter.keyed.clean 'tr a-z $(cat $(git rev-parse --git-dir)/keys/key)'`;
    const repo = prepared(
      `mkdir .git/keys; echo A-Z > .git/keys/key; ${filter}; echo '*.k filter=keyed' > .gitattributes`,
    );
    expect(filesOf(await repo.run("echo abc > a.k; rm -rf .git"))).toEqual({ "a.k": "ABC\n" });
  });

  test("sees no more of a runner's environment than the agent does", async () => {
    const repo = prepared(
      `git config filter.f.clean 'cat; echo "[$INPUT_TOKEN]"'; echo '*.k filter=f' > .gitattributes`,
    );
    expect(filesOf(await repo.run("touch a.k", { env: { INPUT_TOKEN: "token" } }))).toEqual({ "a.k": "[]\n" });
  });

  test("that fails does not let the file through as it is", async () => {
    const repo = prepared("git config filter.f.clean false; echo '*.k filter=f' > .gitattributes");
    expect(refusalOf(await repo.run("echo plain > a.k"))).toContain("a.k");
  });

  test.each([
    ["echo more >> keys/a.vault", "keys/a.vault needs the filter `scramble`, which is not configured"],
    [`${SCRAMBLE}; echo new > b.vault`, "b.vault needs the filter"],
    ["cp a.txt b.vault; rm a.txt", "b.vault needs the filter"],
  ])("that is not configured refuses `%s`", async (script, reason) => {
    const repo = aVault();
    repo.sh("git config --remove-section filter.scramble; rm keys/a.vault");
    expect(refusalOf(await repo.run(script))).toContain(reason);
  });

  test.each([
    "echo x > a.txt",
    "rm keys/a.vault",
    "mv keys/a.vault b.vault",
    "touch keys/a.vault; echo '*.md text' >> .gitattributes",
  ])("that is not configured allows `%s`", async (script) => {
    const repo = aVault();
    repo.sh("git config --remove-section filter.scramble; rm keys/a.vault");
    const result = await repo.run(script);
    expect([result.failure, result.changes.length > 0]).toEqual([undefined, true]);
  });

  test.each([
    ": > .gitattributes",
    "rm .gitattributes",
    "mv .gitattributes attributes.txt",
    "echo '*.vault filter=other' > .gitattributes",
    "echo '*.vault -filter' > keys/.gitattributes",
    "printf '[attr]plain !filter\\nkeys/* plain\\n' >> .gitattributes",
    "rm keys/a.vault .gitattributes; echo plain > b.vault",
    "echo '*.vault -filter' > keys/.gitattributes; echo .gitattributes > keys/.gitignore; echo more >> keys/a.vault",
    "mv .gitattributes keys/; echo .gitattributes > keys/.gitignore",
    "mv keys/a.vault keys/a.txt",
    "mv keys/a.vault b.txt; echo more >> b.txt",
    "mv keys/a.vault b.txt; : > .gitattributes",
  ])("may not be taken off a path by `%s`", async (script) => {
    expect(refusalOf(await aVault().run(script))).toContain("takes the filter `scramble` off");
  });

  test.each([
    ["rm keys/a.vault; echo other > b.txt", ["b.txt", "keys/a.vault"]],
    ["mv keys/a.vault b.vault", ["b.vault", "keys/a.vault"]],
    ["mv in out", ["in/.gitattributes", "in/x.key", "out/.gitattributes", "out/x.key"]],
    ["rm -r in", ["in/.gitattributes", "in/x.key"]],
  ])("stays on with `%s`", async (script, paths) => {
    const result = await aVault("mkdir in; echo '*.key filter=scramble' > in/.gitattributes; echo key > in/x.key").run(
      script,
    );
    expect([result.failure, Object.keys(filesOf(result))]).toEqual([undefined, paths]);
  });

  test.each([".gitattributes", ".git/info/attributes", "~/.config/git/attributes"])(
    "that is named in %s alone, and not configured, refuses the path",
    async (file) => {
      const rule = `mkdir -p $(dirname ${file}); echo '*.k filter=f' > ${file}`;
      const [before, agent] = file === ".gitattributes" ? ["true", rule] : [rule, "true"];
      expect(refusalOf(await prepared(before).run(`${agent}; echo plain > a.k`))).toContain("a.k needs the filter `f`");
    },
  );

  test("of Git LFS is seen in a nested .gitattributes", async () => {
    const repo = prepared("mkdir art; echo '*.psd filter=lfs -text' > art/.gitattributes");
    expect(refusalOf(await repo.run("echo x > art/a.psd"))).toContain("art/a.psd belongs in Git LFS");
  });
});

test.each([
  [
    "echo '*.w working-tree-encoding=UTF-16LE' > .gitattributes",
    String.raw`printf 'h\0i\0\n\0' > a.w`,
    { "a.w": "hi\n" },
  ],
  ["git config core.autocrlf true", String.raw`printf 'a\r\n' > b`, { b: "a\n" }],
  [
    "git config --global core.autocrlf input; git config core.safecrlf true",
    String.raw`printf 'a\r\n' > b`,
    { b: "a\n" },
  ],
  ["mkdir .git/info; echo 'b text' > .git/info/attributes", String.raw`printf 'a\r\n' > b`, { b: "a\n" }],
  [
    "mkdir -p ~/.config/git; echo 'b text' > ~/.config/git/attributes",
    String.raw`printf 'a\r\n' > b; rm -r ~/.config`,
    { b: "a\n" },
  ],
  ["echo 'b ident' > .gitattributes", "echo '$Id: 123 $' > b", { b: "$Id$\n" }],
  ["git config core.fileMode false", "chmod +x a.txt", {}],
  ["git config core.fileMode false", "git update-index --chmod=+x a.txt", { "a.txt": "one\n" }],
  ["mkdir .git/info; echo b > .git/info/exclude", "touch b c", { c: "" }],
  ["echo b > ~/ignored; git config --global core.excludesFile '~/ignored'", "touch b c; echo c > ~/ignored", { c: "" }],
])("after `%s`, `%s` is stored as git would store it", async (before, script, files) => {
  const result = await prepared(before).run(script);
  expect([result.failure, filesOf(result)]).toEqual([undefined, files]);
});

test("a link stays a link where links are checked out as files", async () => {
  const repo = prepared("ln -s a.txt link");
  repo.sh("git config core.symlinks false; rm link");
  expect((await repo.run("printf other > link")).changes).toMatchObject([{ path: "link", mode: "120000" }]);
});

test("a file that git cannot convert is refused in git's words", async () => {
  const repo = prepared("echo '*.w working-tree-encoding=UTF-16' > .gitattributes");
  expect(refusalOf(await repo.run("echo hi! > a.w"))).toContain("BOM is required in 'a.w'");
});

test("no monitor that the repository names is run", async () => {
  const repo = prepared("true");
  repo.sh("git config core.fsmonitor 'touch ~/ran'");
  await repo.run("echo x > a.txt");
  expect(existsSync(join(repo.root, "ran"))).toBe(false);
});
