import { expect, test } from "vitest";
import { aRepository, filesOf } from "./repository.ts";

function aConflict() {
  const repo = aRepository({ "a.txt": "one\n", ".gitignore": "*.log\n", "old.txt": "old\n" });
  const [commit, mergeWith] = repo
    .sh(
      `git checkout -qb work; echo mine > a.txt; echo m > mine.txt; echo l > kept.log; rm old.txt
       git add -Af; git commit -qm mine; git checkout -q main
       echo theirs > a.txt; echo t > theirs.txt; git add -A; git commit -qm theirs; git rev-parse work main`,
    )
    .split("\n");
  return { repo, order: { commit, mergeWith } };
}

const BRANCH = { "kept.log": "l\n", "mine.txt": "m\n", "old.txt": null };

test.each(["true", "git commit -qam merged", "rm -rf .git"])(
  "a resolved merge is relative to the base (then: %s)",
  async (then) => {
    const { repo, order } = aConflict();
    const result = await repo.run(`cat; echo both > a.txt; ${then}`, order);
    expect(result.failure).toBeUndefined();
    expect(result.message).toMatch(/^Do the task\.\n\n=== The merge ===.*These files conflict.*\n- a\.txt$/s);
    expect(filesOf(result)).toEqual({ ...BRANCH, "a.txt": "both\n" });
  },
);

test("taking the base's side is no change, and setup's edits to the branch's files stay out", async () => {
  const { repo, order } = aConflict();
  const result = await repo.run("echo theirs > a.txt", { ...order, setup: "echo s >> mine.txt; touch made" });
  expect(filesOf(result)).toEqual(BRANCH);
});

test("setup that trips over the conflict is left to the agent", async () => {
  const { repo, order } = aConflict();
  const result = await repo.run("cat; echo both > a.txt", { ...order, setup: "! grep '<<<<' a.txt" });
  expect(result.failure).toBeUndefined();
  expect(result.message).toContain("=== Setup failed");
});

test.each([
  ["true", "Conflict markers are left in a.txt."],
  ["exit 1", "Conflict markers are left in a.txt."],
  ["git reset --hard", "The merge was abandoned"],
  ["git reset --hard; rm -rf .git", "The merge was abandoned"],
])("a merge left unfinished by `%s` is unresolved", async (script, reason) => {
  const { repo, order } = aConflict();
  const result = await repo.run(script, order);
  expect(result).toMatchObject({
    changes: [],
    failure: { kind: "unresolved", message: expect.stringContaining(reason) },
  });
});

/** Each side is a script that changes the repository. */
function aMerge(ours, theirs, before = "true") {
  const repo = aRepository({ "a.txt": "one\n", "logo.png": "\0old", file: "1\n2\n3\n4\n5\n6\n" });
  const save = "git add -A; git commit -qm side --allow-empty";
  const [commit, mergeWith] = repo
    .sh(
      `${before}; ${save}; git checkout -qb work; ${ours}; ${save}; git checkout -q main; ${theirs}; ${save}; git rev-parse work main`,
    )
    .split("\n");
  return { repo, order: { commit, mergeWith } };
}

const LOGOS = [String.raw`printf '\0mine' > logo.png`, String.raw`printf '\0theirs' > logo.png`] as const;
const WITHOUT_MARKERS = [
  ["a binary file", "logo.png", ...LOGOS, "true"],
  ["a file that the base deleted", "file", "echo 7 >> file", "rm file", "true"],
  ["a file that the branch deleted", "file", "rm file", "echo 7 >> file", "true"],
  ["a file with two new names", "ours", "mv file ours", "mv file theirs", "true"],
  ["a file with two modes", "new", "echo x > new; chmod +x new", "echo x > new", "true"],
  ["a link", "link", "ln -sf file link", "ln -sf logo.png link", "ln -s a.txt link"],
  ["a file where a folder is", "new~HEAD", "echo x > new", "mkdir new; echo y > new/y", "true"],
  [
    "a file whose merge driver fails",
    "a.txt",
    "echo 2 > a.txt",
    "echo 3 > a.txt",
    "echo 'a.txt merge=no' > .gitattributes; git config merge.no.driver false",
  ],
];

test.each(WITHOUT_MARKERS)("%s is in conflict until the builder acts on it", async (_, path, ours, theirs, before) => {
  const { repo, order } = aMerge(ours, theirs, before);
  const result = await repo.run("cat; echo complete > $RALPH_DIR/status.txt", order);
  expect(result).toMatchObject({ status: "running", changes: [], failure: { kind: "unresolved" } });
  expect(result.failure?.message).toContain(path);
  expect(result.message).toContain("git checkout --theirs -- PATH");
});

test.each([
  "git add -A",
  "git add .; git commit -qm merged",
  "git commit -qam merged",
  "echo x > a.txt; git add a.txt",
  "rm -rf .git",
])("`%s` does not act on a binary conflict", async (script) => {
  const { repo, order } = aMerge(...LOGOS);
  expect((await repo.run(script, order)).failure?.message).toContain("These files still conflict: logo.png.");
});

test.each([
  ["git checkout --ours -- logo.png", { "logo.png": "\0mine" }],
  ["git checkout --ours -- logo.png; git add -A; git commit -qm merged", { "logo.png": "\0mine" }],
  ["git add logo.png; git commit -qm merged", { "logo.png": "\0mine" }],
  ["git checkout --theirs -- logo.png", {}],
  ["printf new > logo.png", { "logo.png": "new" }],
  ["git rm -q logo.png", { "logo.png": null }],
])("`%s` resolves a binary conflict", async (script, files) => {
  const { repo, order } = aMerge(...LOGOS);
  const result = await repo.run(script, order);
  expect([result.failure, filesOf(result)]).toEqual([undefined, files]);
});

test.each([
  ["echo 7 >> file", "rm file", "git checkout --ours -- file", ["file"]],
  ["rm file", "echo 7 >> file", "git checkout --theirs -- file", []],
  ["rm file", "echo 7 >> file", "rm file", ["file"]],
  ["mv file ours", "mv file theirs", "rm theirs; git add ours", ["ours", "theirs"]],
])("after `%s` and `%s`, `%s` keeps one side", async (ours, theirs, script, paths) => {
  const { repo, order } = aMerge(ours, theirs);
  const result = await repo.run(script, order);
  expect([result.failure, Object.keys(filesOf(result))]).toEqual([undefined, paths]);
});

test("longer markers, which an attribute can ask for, are found too", async () => {
  const { repo, order } = aMerge(
    "echo 2 > a.txt",
    "echo 3 > a.txt",
    "echo '* conflict-marker-size=12' > .gitattributes",
  );
  expect((await repo.run("echo more >> a.txt", order)).failure?.message).toContain("markers are left in a.txt");
});

test("a filtered file of the branch passes through a merge where its filter is not configured", async () => {
  const { repo, order } = aMerge("echo cipher > a.vault", "echo 3 > a.txt", "echo '*.vault filter=x' > .gitattributes");
  expect(filesOf(await repo.run("true", order))).toEqual({ "a.vault": "cipher\n" });
});

test("a stray file that is too large is left out of a merge, which is then not complete", async () => {
  const { repo, order } = aConflict();
  const result = await repo.run("echo both > a.txt; truncate -s 11M big; echo complete > $RALPH_DIR/status.txt", order);
  expect([result.failure, result.status]).toEqual([undefined, "running"]);
  expect(filesOf(result)).toEqual({ ...BRANCH, "a.txt": "both\n" });
  expect(result.notes).toContain("big (over 10 MB)");
});

test("a merge is never sent without one of the branch's own files", async () => {
  const { repo, order } = aMerge("truncate -s 11M big", "echo 3 > a.txt");
  expect(await repo.run("true", order)).toMatchObject({ changes: [], failure: { kind: "withheld" } });
});
