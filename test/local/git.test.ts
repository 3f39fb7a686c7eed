import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeCommit } from "../../src/local/git/commit.ts";
import { compare } from "../../src/local/git/compare.ts";
import { repositoryIn } from "../../src/local/git/remote.ts";
import { aProject } from "./project.ts";

const identity = { committer: "C <c@example.com>", signs: false };
const file = (path, text, mode = "100644") => ({ path, mode, content: Buffer.from(text).toString("base64") });

async function aRepository(format = "sha1") {
  const project = aProject({}, { commit: false });
  rmSync(join(project.dir, ".git"), { recursive: true });
  project.git("init", `--object-format=${format}`);
  project.git("commit", "--allow-empty", "--message=Begin");
  project.git("config", "user.name", "Test");
  project.git("config", "user.email", "test@example.com");
  const commit = (parent, changes) =>
    writeCommit({ root: project.dir, identity }, { parents: [parent], treeOf: parent, changes, message: "M" });
  return { ...project, commit, start: project.git("rev-parse", "HEAD") };
}

test.each(["sha1", "sha256"])(
  "with %s, any change gives a sound tree that holds exactly the files meant",
  async (format) => {
    const repository = await aRepository(format);
    // These sort differently as files and as folders.
    const name = fc.constantFrom("a", "a.b", "a-", "a0", "é", "😀", 'q" x');
    const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((steps) => steps.join("/"));
    let [head, before] = [repository.start, []];

    for (const paths of fc.sample(fc.uniqueArray(path, { maxLength: 12 }), { seed: 1, numRuns: 25 })) {
      const wanted = [...new Set([...before.slice(0, 3), ...paths])];
      const after = wanted.filter((one) => !wanted.some((other) => other.startsWith(`${one}/`)));
      const added = after.filter((one) => !before.includes(one)).map((one) => file(one, one));
      const gone = before.filter((one) => !after.includes(one)).map((one) => ({ path: one, mode: "deleted" }));
      head = await repository.commit(head, [...added, ...gone]);
      before = after;

      const listed = repository.git("ls-tree", "-rtz", "--name-only", head).split("\0").filter(Boolean);
      const withFolders = after.flatMap((one) =>
        one.split("/").map((_, end, steps) => steps.slice(0, end + 1).join("/")),
      );
      expect(new Set(listed)).toEqual(new Set(withFolders));
    }
    expect(repository.git("fsck", "--strict", "--no-dangling", head)).toBe("");
  },
);

test("a comparison gives each file its own hunks, past renames, links and binary files", async () => {
  const { dir, commit, start } = await aRepository();
  const long = "line\n".repeat(20);
  const from = await commit(start, [file("a", "a\n"), file("gone", "g\n"), file("old", long), file("z", "1\n")]);
  const deleted = ["gone", "old"].map((path) => ({ path, mode: "deleted" }));
  const changed = [file("a", "z", "120000"), file("bin", "\0\0"), file("new", long), file("z", "diff --git x\n")];
  const to = await commit(from, [...deleted, ...changed]);

  expect(await compare(dir, from, to)).toMatchObject({
    mergeBase: from,
    commits: [{ sha: to, message: "M" }],
    files: [
      { path: "a", status: "modified", patch: expect.stringMatching(/-a\n[^]*\+z/) },
      { path: "bin", status: "added", patch: undefined },
      { path: "gone", status: "removed", patch: "@@ -1 +0,0 @@\n-g" },
      { path: "new", oldPath: "old", status: "renamed", patch: undefined },
      { path: "z", status: "modified", patch: "@@ -1 +1 @@\n-1\n+diff --git x" },
    ],
  });
});

test.each([
  "git@example.com:acme/shop.git",
  "https://x:token@example.com/acme/shop/",
  "ssh://git@example.com:22/acme/shop",
])("%s names acme/shop", (url) => expect(repositoryIn(url)).toBe("acme/shop"));
