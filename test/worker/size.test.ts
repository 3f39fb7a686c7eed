import { expect, test } from "vitest";
import { MAX_FILE_BYTES, MAX_FILES } from "../../src/core/guards/limits.ts";
import { aRepository } from "./repository.ts";

const WORK = "echo two > a.txt; mkdir src; echo new > src/z.txt; echo complete > $RALPH_DIR/status.txt";
const pathsOf = ({ changes }) => changes.map(({ path }) => path);

test.each([
  [`truncate -s ${MAX_FILE_BYTES + 1} big`, "big (over 10 MB)", 2],
  ["truncate -s 20G big", "big (over 10 MB)", 2],
  [`truncate -s ${MAX_FILE_BYTES} b c d`, "d (the change is over 25 MB)", 4],
  [`mkdir out; cd out; seq ${MAX_FILES + 50} | xargs touch`, "the change has 1052 files; the limit is 1000", MAX_FILES],
])("after `%s`, what fits is kept, the rest is named, and the work is not complete", async (script, reason, count) => {
  const result = await aRepository().run(`${WORK}; ${script}`);
  expect([result.status, result.failure?.kind, result.changes.length]).toEqual(["running", "withheld", count]);
  expect(result.failure?.message).toContain(reason);
  expect(pathsOf(result)).toEqual(expect.arrayContaining(["a.txt", "src/z.txt"]));
});

test("an iteration that is cancelled beside a large file keeps the rest, and its notes say what is missing", async () => {
  const stop = new AbortController();
  const host = { signal: stop.signal, log: (text) => text === "ready\n" && stop.abort() };
  const result = await aRepository().run(`${WORK}; truncate -s 11M big; echo ready; sleep 600`, {}, host);
  expect([result.failure?.kind, pathsOf(result)]).toEqual(["cancelled", ["a.txt", "src/z.txt"]]);
  expect(result.notes).toContain("big (over 10 MB)");
});

test("a large file that setup made is no part of the work", async () => {
  const result = await aRepository().run(WORK, { setup: "truncate -s 11M big" });
  expect([result.status, pathsOf(result)]).toEqual(["complete", ["a.txt", "src/z.txt"]]);
});

test("a large file that is renamed is not deleted under its old name", async () => {
  const repo = aRepository();
  const commit = repo.sh("truncate -s 11M big; git add -A; git commit -qm big; git rev-parse HEAD");
  expect(pathsOf(await repo.run("mv big huge; rm a.txt", { commit }))).toEqual(["a.txt"]);
});
