import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { GIT_IDENTITY } from "../../src/worker/environment.ts";
import { randomWork, reasonsFor, sh, treeByGit } from "./random-work.ts";
import { aRepository } from "./repository.ts";

const [seed, numRuns] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 30)];

function treeWith(changes, commit, { dir, root }) {
  const env = { PATH: process.env.PATH, GIT_INDEX_FILE: `${root}/index` };
  const git = (args, input = "") => execFileSync("git", args, { cwd: dir, env, input, encoding: "utf8" }).trim();
  const store = (content) => git(["hash-object", "-w", "--stdin"], Buffer.from(content, "base64"));
  const entries = changes.map(
    ({ path, mode, content }) => `${mode === "deleted" ? `0 ${commit}` : `${mode} ${store(content)}`}\t${path}\0`,
  );
  git(["read-tree", commit]);
  git(["update-index", "-z", "--index-info"], entries.join(""));
  return git(["write-tree"]);
}

test(
  "the worker's changes make the tree that git add -A makes, or are refused with the reason",
  async () => {
    let refused = 0;
    const holds = fc.asyncProperty(randomWork({ withSettings: true }), async (work) => {
      const repo = aRepository({ "README.md": "Read me.\n" });
      const env = { ...repo.options().env, ...GIT_IDENTITY };
      const commit = sh(`${work.prepare}; git rev-parse HEAD`, repo.dir, env).split("\n").at(-1);
      const expected = treeByGit(repo.dir, work.edits, env);
      const { changes, failure } = await repo.run(work.edits, { commit });
      if (!failure) return void expect(treeWith(changes, commit, repo)).toBe(expected);
      refused++;
      expect([failure.kind, changes]).toEqual(["withheld", []]);
      expect(failure.message).toMatch(reasonsFor(work, expected));
    });
    await fc.assert(holds, { seed, numRuns, endOnFailure: true });
    expect(refused).toBeLessThan(numRuns / 3);
  },
  numRuns * 3000,
);
