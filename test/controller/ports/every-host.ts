import { describe, expect, test } from "vitest";
import { PermanentError } from "../../../src/core/errors.ts";
import { aPublication, aState, publish, type Stage } from "./stage.ts";

/** What the store and the repository do on every host. */
export function everyHost(aStage: () => Promise<Stage>) {
  describe("Store", () => {
    test("is empty at first, and then gives the latest record whole", async () => {
      const { task, ports } = await aStage();
      expect(await ports().store.load()).toBeUndefined();

      const second = aState(task, { seq: 2, reason: "<b> @all #1 --> naïve\n" });
      expect(await ports().store.append(aState(task, { seq: 1 }))).toBe(true);
      expect(await ports().store.append(second)).toBe(true);
      expect(await ports().store.load()).toEqual(second);
    });

    test("lets exactly one of three writers have a record", async () => {
      const { task, ports } = await aStage();
      const writers = ["a.1", "b.1", "c.1"];
      const won = await Promise.all(writers.map((writer) => ports().store.append(aState(task, { seq: 1, writer }))));

      expect(won.filter(Boolean)).toHaveLength(1);
      expect((await ports().store.load()).writer).toBe(writers[won.indexOf(true)]);
    });

    test("does not count a task among its own peers", async () => {
      const { task, ports } = await aStage();
      await ports().store.append(aState(task, { seq: 1, status: "running" }));

      expect(await ports().store.peers()).toEqual([]);
    });
  });

  describe("Repo", () => {
    test("publishes one commit, which reads and compares as it was given", async () => {
      const stage = await aStage();
      const publication = await aPublication(stage, { "a.txt": "one\n2\nthree\n", "b.txt": null, "ü/c.txt": "new\n" });
      const sha = await stage.ports().repo.publish(publication);
      const { repo } = stage.ports();

      expect((await repo.branch()).head).toBe(sha);
      expect(await repo.read(sha, "ü/c.txt")).toBe("new\n");
      expect(await repo.read(sha, "b.txt")).toBeUndefined();
      expect(await repo.read(sha, "ü")).toBeUndefined();
      expect(await repo.read(publication.treeOf, "b.txt")).toBe("naïve\n");
      expect(await repo.compare(publication.treeOf, sha)).toMatchObject({
        mergeBase: publication.treeOf,
        commits: [{ sha, message: expect.stringMatching(/^Change it\n\nRalph-Iteration: 1\n?$/) }],
        truncated: false,
        files: [
          {
            path: "a.txt",
            status: "modified",
            patch: expect.stringContaining("@@ -1,3 +1,3 @@\n one\n-two\n+2\n three"),
          },
          { path: "b.txt", status: "removed", patch: expect.stringContaining("-naïve") },
          { path: "ü/c.txt", status: "added", blob: "3e757656cf36eca53338e520d134963a44f793f8" },
        ],
      });
    });

    test("reports a moved file as renamed, and lists commits oldest first", async () => {
      const stage = await aStage();
      const { treeOf: start } = await aPublication(stage, {});
      const moved = await publish(stage, { "a.txt": null, "z.txt": "one\ntwo\nthree\n" });
      const empty = await publish(stage, {});
      const { commits, files } = await stage.ports().repo.compare(start, empty);

      expect(commits.map((commit) => commit.sha)).toEqual([moved, empty]);
      expect(files).toMatchObject([{ path: "z.txt", oldPath: "a.txt", status: "renamed" }]);
      expect(await stage.ports().repo.compare(empty, moved)).toMatchObject({
        mergeBase: moved,
        commits: [],
        files: [],
      });
    });

    test("leaves the branch alone when somebody has pushed first", async () => {
      const stage = await aStage();
      await publish(stage, { "c.txt": "first\n" });
      const late = await aPublication(stage, { "c.txt": "second\n" });
      const theirs = await stage.push({ "d.txt": "theirs\n" });

      expect(await stage.ports().repo.publish(late)).toBeUndefined();
      expect((await stage.ports().repo.branch()).head).toBe(theirs);
    });

    test("makes no second commit when a publication is repeated", async () => {
      const stage = await aStage();
      const publication = await aPublication(stage, { "c.txt": "once\n" });
      const sha = await stage.ports().repo.publish(publication);
      await stage.ports().repo.publish(publication);

      expect((await stage.ports().repo.branch()).head).toBe(sha);
    });

    test("takes its tree from any commit, and signs off on request", async () => {
      const stage = await aStage();
      const { treeOf } = await aPublication(stage, {});
      const corrupt = await publish(stage, { "a.txt": "corrupt\n" });
      const sha = await stage.ports().repo.publish({ ...(await aPublication(stage, {})), treeOf, signoff: true });

      expect((await stage.ports().repo.compare(treeOf, sha)).files).toEqual([]);
      expect((await stage.ports().repo.compare(corrupt, sha)).commits[0].message).toMatch(/1\nSigned-off-by: .+ <.+>/);
    });

    test("gives several files byte for byte, or none when they are too large together", async () => {
      const stage = await aStage();
      const sha = await stage.push({ "ü/[id]/*.txt": "\uFEFFé\r\n".repeat(50), "ü/[id]/other.txt": "other\n" });
      const paths = ["a.txt", "a.txt/b", "missing", "ü", "ü/[id]/*.txt"];
      const files = await stage.ports().repo.files(sha, paths, 364);

      expect(files).toEqual([
        { path: "a.txt", mode: "100644", content: btoa("one\ntwo\nthree\n") },
        { path: "ü/[id]/*.txt", mode: "100644", content: Buffer.from("\uFEFFé\r\n".repeat(50)).toString("base64") },
      ]);
      expect(await stage.ports().repo.files(sha, paths, 363)).toEqual([]);
    });

    test("refuses to read a file over 1 MB", async () => {
      const stage = await aStage();
      const sha = await stage.push({ "big.txt": "x".repeat(2 ** 20 + 1) });

      await expect(stage.ports().repo.read(sha, "big.txt")).rejects.toThrow(PermanentError);
    });
  });
}
