import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { PermanentError } from "../../../src/core/errors.ts";
import { MAX_RESULT_BYTES } from "../../../src/core/formats/result.ts";
import { aGitHub, Answer, failureOf, LONG_AGO } from "../github.ts";

const DISPATCH = "POST ~/actions/workflows/ralph.yml/dispatches";
const RUNS = "GET ~/actions/workflows/ralph.yml/runs";
const ORDER = { seq: 4, nonce: "abc" };
const recorded = (more = {}) => ({ ...ORDER, at: Date.now(), location: { id: "5" }, ...more });
const aRun = (more = {}) => ({
  id: 5,
  display_title: "Ralph 1/4/abc",
  status: "completed",
  conclusion: "success",
  updated_at: LONG_AGO,
  ...more,
});

function zipOf(name, text) {
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}
const RESULT = await zipOf(
  "result.json",
  JSON.stringify({ version: 1, nonce: "abc", status: "complete", notes: "n".repeat(999) }),
);

/** The same archive, with another size declared for its file. */
function declaring(size) {
  const zip = Buffer.from(RESULT);
  zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02", 0, "latin1") + 24);
  return zip;
}

const uploaded = (archive, artifact = {}, run = {}) => ({
  "GET ~/actions/runs/5": aRun(run),
  "GET ~/actions/runs/5/artifacts": { artifacts: [{ id: 6, name: "ralph-result-1", size_in_bytes: 100, ...artifact }] },
  "GET ~/actions/artifacts/6/zip": new Answer(302, "", { location: "http://127.0.0.1:9/storage" }),
  "GET /storage": archive,
});

test("after a lost reply the run is found by its name", async () => {
  const github = aGitHub({
    [DISPATCH]: new Answer(502),
    [RUNS]: { workflow_runs: [aRun({ id: 4, display_title: "Ralph 1/4/abcd" }), aRun()] },
  });

  expect(await github.open().runner.start(ORDER)).toMatchObject({ id: "5" });
});

test("one nonce is never dispatched twice", async () => {
  const github = aGitHub({ [DISPATCH]: new Answer(502), [RUNS]: { workflow_runs: [] } });
  await failureOf(github.open().runner.start(ORDER));
  await failureOf(github.open().runner.start(ORDER));

  expect(github.sent(DISPATCH)).toMatchObject([{ body: { ref: "main", inputs: { order: "1/4/abc" } } }]);
});

test.each([
  [404, "Not Found", /missing from the default branch. Run `ralph setup`/],
  [422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow", /Enable it/],
  [422, 'Unexpected inputs provided: ["order"]', /the input `order`/],
  [403, "Event 'workflow_dispatch' is not allowed to trigger Actions workflows", /Actions policy/],
  [403, "Resource not accessible by integration", /Actions: write/],
])("a dispatch that is answered %i, %s, is refused with its fix", async (status, message, fix) => {
  const failure = await failureOf(
    aGitHub({ [DISPATCH]: new Answer(status, message) })
      .open()
      .runner.start(ORDER),
  );

  expect(failure).toBeInstanceOf(PermanentError);
  expect(failure.message).toMatch(fix);
});

test("a person's re-run neither hides the first result nor is cancelled", async () => {
  const github = aGitHub(uploaded(RESULT, {}, { status: "in_progress", run_attempt: 2 }));
  await github.open().runner.cancel(recorded());

  expect(await github.open().runner.poll(recorded())).toMatchObject({
    state: "finished",
    result: { status: "complete" },
  });
  expect(github.sent("POST ~/actions/runs/5/cancel")).toEqual([]);
});

test.each([
  ["is listed as too large", uploaded(RESULT, { size_in_bytes: 2 * MAX_RESULT_BYTES }), /over 40 MB/],
  ["declares too large a file", uploaded(declaring(MAX_RESULT_BYTES + 1)), /over 40 MB/],
  ["understates its file's size", uploaded(declaring(10)), /not a sound archive/],
  ["is no archive", uploaded(Buffer.from("text")), /not a sound archive/],
  ["holds another file", uploaded(await zipOf("other.json", "{}")), /holds no result.json/],
  ["has expired", uploaded(RESULT, { expired: true }), /expired/],
])("a run whose artifact %s is lost, and counts as paid", async (_, replies, why) => {
  expect(await aGitHub(replies).open().runner.poll(recorded())).toEqual({
    state: "lost",
    started: true,
    why: expect.stringMatching(why),
  });
});

test.each([
  [
    "failure",
    [{ steps: [{ name: "Install Go", conclusion: "failure" }] }],
    { started: true, why: expect.stringContaining("Install Go") },
  ],
  ["cancelled", [{ steps: [], runner_name: null }], { state: "lost", started: false }],
  ["startup_failure", [], { state: "refused" }],
])("a run that ended in %s with no result says whether money was spent", async (conclusion, jobs, state) => {
  const github = aGitHub({
    ...{ "GET ~/actions/runs/5": aRun({ conclusion }), "GET ~/actions/runs/5/artifacts": { artifacts: [] } },
    "GET ~/actions/runs/5/attempts/1/jobs": { jobs },
  });

  expect(await github.open().runner.poll(recorded())).toMatchObject(state);
});

test("a run that never appears is waited for, and then lost unpaid", async () => {
  const { runner } = aGitHub({ [RUNS]: { workflow_runs: [] } }).open();

  expect(await runner.poll(recorded({ location: {} }))).toEqual({ state: "running" });
  expect(await runner.poll(recorded({ location: {}, at: 0 }))).toMatchObject({ state: "lost", started: false });
});

test("a poll cancels nothing, however old the run: that is for the rules", async () => {
  const github = aGitHub({
    "GET ~/actions/runs/5": aRun({ status: "in_progress" }),
    "POST ~/actions/runs/5/cancel": {},
  });

  expect(await github.open().runner.poll(recorded({ at: 0 }))).toEqual({ state: "running" });
  expect(github.sent("POST ~/actions/runs/5/cancel")).toHaveLength(0);
});
