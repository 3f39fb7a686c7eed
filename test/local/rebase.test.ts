import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rebase } from "../../src/core/decide/results/rebase.ts";
import { writeCommit } from "../../src/local/git/commit.ts";
import { compare } from "../../src/local/git/compare.ts";
import { readFiles } from "../../src/local/git/files.ts";
import { aProject, DONE, judgedBy, until } from "./project.ts";

const TEXT = Array.from({ length: 300 }, (_, at) => `line ${at + 1}\n`).join("");
const marked = (mark, ...lines) => lines.reduce((all, n) => all.replace(`line ${n}`, `$& ${mark}`), TEXT);

test("three items in one file cost three builder runs, and a commit of yours meanwhile is kept", async () => {
  const tasks = [10, 150, 290].map((n) => `- [ ] [P] Line ${n}\n`).join("");
  const project = aProject({ "lib/a.txt": TEXT, "tasks.md": tasks });
  const agent = project.agent(`until [ -e "$OUT/go" ]; do sleep 0.05; done
    sed "\${RALPH_ITEM#Line }s/$/ edited/" lib/a.txt > "$OUT/$N"; cat "$OUT/$N" > lib/a.txt; ${DONE}`);
  const ended = project.json("run", "--tasks=tasks.md", "--max-parallel=3", ...agent, ...judgedBy("true"));
  await until(() => project.runs().length === 3);
  project.write("lib/a.txt", marked("edited", 70));
  project.sh("chmod +x lib/a.txt; git commit --quiet --message=Mine lib/a.txt; touch ../go");

  expect(await ended).toMatchObject({ code: 0 });
  expect(project.runs()).toHaveLength(3);
  expect(project.read("lib/a.txt")).toBe(marked("edited", 10, 70, 150, 290));
  expect(project.git("ls-tree", "HEAD", "lib/a.txt")).toMatch(/^100755/);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("edits that pass the gate apart and fail it once merged are not done", async () => {
  const project = aProject({ "a.txt": TEXT, "tasks.md": "- [ ] [P] Line 10\n- [ ] [P] Line 150\n" });
  const agent = project.agent(`until [ -e "$OUT/prompt-1" ] && [ -e "$OUT/prompt-2" ]; do sleep 0.05; done
    sed "\${RALPH_ITEM#Line }s/$/ edited/" a.txt > "$OUT/$N"; cat "$OUT/$N" > a.txt; ${DONE}`);
  const flags = ["--max-parallel=2", "--max-attempts=1", ...judgedBy('test "$(grep -c edited a.txt)" -lt 2')];
  const { items } = await project.json("run", "--tasks=tasks.md", ...agent, ...flags);

  expect(items.map(({ status }) => status).sort()).toEqual(["blocked", "done"]);
});

const file = (text, mode = "100644") => ({ mode, content: btoa(text) });
const GONE = { mode: "deleted" };
const BASE = { "lib/a": file(`\xE9${TEXT}`), image: file(`\0${TEXT}`), link: file("image", "120000") };
/** What either side may do. The `é` is Latin-1, and so is not valid UTF-8. */
const ACTS = {
  "edits line 10": { "lib/a": file(`\xE9${marked("x", 10)}`) },
  "edits line 11": { "lib/a": file(`\xE9${marked("x", 11)}`) },
  "edits line 150": { "lib/a": file(`\xE9${marked("x", 150)}`) },
  "makes the text executable": { "lib/a": file(`\xE9${TEXT}`, "100755") },
  "makes the text a link": { "lib/a": file("../image", "120000") },
  "deletes the text": { "lib/a": GONE },
  "renames the text": { "lib/a": GONE, "lib/b": BASE["lib/a"] },
  "edits the top of the image": { image: file(`\0${marked("x", 10)}`) },
  "edits the end of the image": { image: file(`\0${marked("x", 290)}`) },
  "makes the image executable": { image: file(`\0${TEXT}`, "100755") },
  "points the link elsewhere": { link: file("lib/a", "120000") },
  "adds a file": { added: file("new\n") },
  "adds a script": { added: file("new\n", "100755") },
};

/** The tree that Ralph makes of two acts, and the one that `git merge-tree` makes. Undefined is a conflict. */
function aMerger() {
  const { dir: root, env, git } = aProject();
  const changesOf = (act) => Object.entries(act).map(([path, change]) => ({ path, ...change }));
  const commit = (parent, changes) =>
    writeCommit({ root, identity: {} }, { parents: [parent], treeOf: parent, changes, message: "Change" });
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  const base = commit(git("rev-parse", "HEAD"), changesOf(BASE));
  const commits = {};
  const after = async (act) => (commits[act] ??= await commit(await base, changesOf(ACTS[act])));

  return async (ours, theirs) => {
    const [from, to, changes] = [await base, await after(theirs), changesOf(ACTS[ours])];
    const comparison = await compare(root, from, to);
    const paths = [...Object.keys(BASE), "lib/b", "added"];
    const files = { [from]: await readFiles(root, from, paths, 1e6), [to]: await readFiles(root, to, paths, 1e6) };
    const fact = (name, sha) => ({ compare: comparison, files: files[sha] })[name];
    const rebased = rebase({ task: {}, fact, prefetch() {} }, from, to, changes);
    const merge = spawnSync("git", ["merge-tree", "--write-tree", to, await after(ours)], { cwd: root, env });
    return {
      ralph: rebased.changes && git("rev-parse", `${await commit(to, rebased.changes)}^{tree}`),
      git: merge.status === 0 ? merge.stdout.toString().trim() : undefined,
    };
  };
}

test("modes, bytes and names come out as they do from `git merge-tree`", async () => {
  const merge = aMerger();
  for (const pair of [
    ["edits line 10", "edits line 150"],
    ["edits line 10", "makes the text executable"],
    ["edits line 10", "renames the text"],
    ["makes the text executable", "renames the text"],
    ["edits the top of the image", "makes the image executable"],
  ]) {
    for (const [ours, theirs] of [pair, pair.toReversed()]) {
      const trees = await merge(ours, theirs);
      expect(trees, `The agent ${ours}; a person ${theirs}`).toEqual({ ralph: trees.git, git: expect.any(String) });
    }
  }
});

test("two different changes to one file merge or conflict as they do in git", async () => {
  const merge = aMerger();
  const act = fc.constantFrom(...Object.keys(ACTS));
  const meets = ([ours, theirs]) => ours !== theirs && Object.keys(ACTS[ours]).some((path) => path in ACTS[theirs]);
  for (const [ours, theirs] of fc.sample(fc.tuple(act, act).filter(meets), { seed: 1, numRuns: 30 })) {
    const trees = await merge(ours, theirs);
    expect(trees.ralph, `The agent ${ours}; a person ${theirs}`).toBe(trees.git);
  }
});
