import { expect, test } from "vitest";
import { aRepository, filesOf } from "./repository.ts";

const LOCAL = { inherit: true };
const DONE = "echo two > a.txt; echo complete > $RALPH_DIR/status.txt";

/** `lib` is at the first of its remote's three commits. */
function withSubmodule({ checkedOut = true } = {}) {
  const repo = aRepository();
  const [first, second, third, commit] = repo
    .sh(
      `git config --global protocol.file.allow always; git init -q -b main ~/lib
       for n in 1 2 3; do (cd ~/lib; echo $n > n; echo '*.o' > .gitignore; git add -A; git commit -qm $n; git rev-parse HEAD); done
       git submodule -q add ~/lib lib; git -C lib checkout -q main~2; git add -A; git commit -qm lib; git rev-parse HEAD
       ${checkedOut ? "" : "git submodule -q deinit --all; rm -rf .git/modules"}`,
    )
    .split("\n");
  return {
    ...repo,
    first,
    second,
    third,
    run: (script, host?, order = {}) => repo.run(script, { commit, ...order }, host),
  };
}

test.each([
  ["git -C lib checkout -q origin/main", true],
  ["git -C lib checkout -q origin/main; git commit -qam moved", true],
  ["git update-index --cacheinfo 160000,$(git -C ~/lib rev-parse HEAD),lib", true],
  ["git submodule -q update --init --remote", false],
  ["git update-index --cacheinfo 160000,$(git -C ~/lib rev-parse HEAD),lib", false],
])("a local worker carries the move `%s`", async (script, checkedOut) => {
  const repo = withSubmodule({ checkedOut });
  const result = await repo.run(script, LOCAL);
  expect([result.failure, result.changes]).toEqual([undefined, [{ path: "lib", mode: "160000", commit: repo.third }]]);
});

test("a local worker carries a new submodule, and the removal of one", async () => {
  const result = await withSubmodule().run("git rm -q lib; git submodule -q add ~/lib other", LOCAL);
  expect(result.changes.map(({ path, mode }) => `${path} ${mode}`)).toEqual([
    ".gitmodules 100644",
    "lib deleted",
    "other 160000",
  ]);
});

test.each([
  "git submodule -q update --init --remote",
  "git update-index --cacheinfo 160000,$(git -C ~/lib rev-parse HEAD),lib",
  "rmdir lib",
])("on GitHub, `%s` is refused with the reason", async (script) => {
  const result = await withSubmodule({ checkedOut: false }).run(`${script}; ${DONE}`);
  expect(result).toMatchObject({ status: "running", changes: [], failure: { kind: "withheld" } });
  expect(result.failure?.message).toContain("lib is a submodule, which Ralph does not move");
});

test.each([
  ["echo 9 > lib/n", true, "edits inside it"],
  ["echo 9 > lib/new", true, "edits inside it"],
  ["rm lib/n", true, "edits inside it"],
  ["echo 9 > lib/n; rm -rf .git", true, "edits inside it"],
  ["mkdir lib/src; echo 9 > lib/src/n", false, "edits inside it"],
  [`git update-index --cacheinfo 160000,${"1".repeat(40)},lib`, false, "not known to exist"],
])("`%s` would be lost, so it is refused", async (script, checkedOut, reason) => {
  const result = await withSubmodule({ checkedOut }).run(`${script}; ${DONE}`, LOCAL);
  expect(result).toMatchObject({ status: "running", changes: [], failure: { kind: "withheld" } });
  expect(result.failure?.message).toContain(reason);
});

test.each([
  ["touch lib/a.o", "", true],
  ["true", "touch lib/made; rm lib/n", true],
  ["rm -rf .git", "", true],
  ["git add -A", "git -C lib checkout -q origin/main", true],
  ["git submodule -q update --init", "", false],
])("`%s` after the setup `%s` changes no submodule", async (script, setup, checkedOut) => {
  const result = await withSubmodule({ checkedOut }).run(`${script}; ${DONE}`, {}, { setup });
  expect([result.failure, filesOf(result)]).toEqual([undefined, { "a.txt": "two\n" }]);
});

test.each([
  ["git add -A", "unresolved"],
  ["git -C lib checkout -q origin/main", undefined],
])("of a submodule that both sides moved, `%s` ends in the failure %s", async (script, kind) => {
  const repo = withSubmodule();
  const side = (id) => `git update-index --cacheinfo 160000,${id},lib; git commit -qm move; git rev-parse HEAD`;
  const fork = repo.sh(`cd ~/lib; git checkout -qb fork main~2; git commit -qm fork --allow-empty; git rev-parse HEAD`);
  const [commit, mergeWith] = repo
    .sh(`git -C lib fetch -q; git checkout -qb work; ${side(repo.second)}; git checkout -q main; ${side(fork)}`)
    .split("\n");
  const result = await repo.run(script, LOCAL, { commit, mergeWith });
  expect(result.failure?.kind).toBe(kind);
  expect(result.changes).toEqual(kind ? [] : [{ path: "lib", mode: "160000", commit: repo.third }]);
});
