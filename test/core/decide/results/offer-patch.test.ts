import { expect, test } from "vitest";
import { encodeContext } from "../../../../src/core/formats/codec.ts";
import { aSettledTask } from "../../../simulation/story.ts";
import { approves, rejects } from "../../../simulation/world/agents.ts";
import { githubToken } from "../../guards/made-up.ts";

const CI = ".github/workflows/ci.yml";
const files = { [CI]: "node: 20\n" };
const changes = (write) => ({ status: "complete", write });
const BOTH = changes({ "a.js": "works\n", [CI]: "node: 24\n" });
const roles = (task) => task.orders().map(({ role }) => role);

test("the protected part is reviewed and offered, at no attempt, and an approval does not stand in for it", async () => {
  const { task, ralph } = await aSettledTask({ files, builder: BOTH, autoMerge: true });
  task.pull.approve();
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "waiting", attempt: 1, reason: expect.stringContaining(CI) });
  expect(task.files).toMatchObject({ "a.js": "works\n", ...files });
  for (const text of [task.orders("reviewer")[0].prompt, task.said, task.report])
    expect(text).toContain("-node: 20\n+node: 24");
  expect(task.notes).toHaveLength(1);
  expect(encodeContext(task.latest).version).toBe(2);
});

test.each([
  ["it is pushed", (task) => task.push({ [CI]: "node: 24\n" }), "merged"],
  ["it is pushed with other line ends", (task) => task.push({ [CI]: "node: 24\r\n" }), "merged"],
  ["something else is pushed to that file", (task) => task.push({ [CI]: "node: 22\n" }), "waiting"],
  ["a writer says go", (task) => task.comment("/ralph go"), "merged"],
  ["a writer says retry", (task) => task.comment("/ralph retry"), "waiting"],
])("after %s", async (_name, act, status) => {
  const { task, ralph } = await aSettledTask({ files, builder: BOTH, autoMerge: true });
  act(task);
  await ralph.settles();
  expect([task.ledger.status, task.orders("builder").length]).toEqual([status, 1]);
});

test("`go` does without the patch, and accepts no flag that was not shown", async () => {
  const builder = changes({ ...BOTH.write, "a.test.js": null });
  const { task, ralph } = await aSettledTask({ files: { ...files, "a.test.js": "test('a', () => {});\n" }, builder });
  task.comment("/ralph go");
  await ralph.settles();
  expect(task.ledger).toMatchObject({ status: "waiting", reason: expect.stringContaining("flagged") });
});

test.each([
  ["applied", (task) => task.push({ [CI]: "node: 24\n" }), "ready"],
  ["declined", (task) => task.comment("/ralph go"), "blocked"],
])("work that is all patch opens a pull request to push it to, and is %s", async (_name, act, status) => {
  const { task, ralph } = await aSettledTask({ files, builder: changes({ [CI]: "node: 24\n" }) });
  expect([task.ledger.status, task.pull.state, roles(task)]).toEqual(["waiting", "open", ["builder", "reviewer"]]);

  act(task);
  await ralph.settles();
  expect([task.ledger.status, task.orders("builder").length]).toEqual([status, 1]);
});

test("a later builder is shown the patch, and its change to the same file takes that file's place", async () => {
  const builder = [
    { ...changes({ ...BOTH.write, CODEOWNERS: "* @a\n" }), status: "running" },
    changes({ [CI]: "node: 25\n" }),
  ];
  const { task } = await aSettledTask({ files, builder });

  expect(task.orders("builder")[1].prompt).toContain("+node: 24");
  expect(task.latest.patch.map(({ diff }) => diff.split("\n").at(-2))).toEqual(["+* @a", "+node: 25"]);
});

test("the same patch again is no progress", async () => {
  const { task } = await aSettledTask({ files, builder: { ...changes({ [CI]: "node: 24\n" }), status: "running" } });
  expect([task.ledger.status, task.commits.length, task.ledger.iteration]).toEqual(["blocked", 1, 4]);
  expect(task.notes.at(-1).text).toContain("+node: 24");
});

test("a builder that cannot go on without the patch gets it from a push", async () => {
  const builder = [{ ...BOTH, status: "waiting", question: "CI needs the patch." }, { status: "complete" }];
  const { task, ralph } = await aSettledTask({ files, builder });
  expect(task.notes.at(-1).text).toMatch(/push the patch below[^]*\+node: 24/);

  task.push({ [CI]: "node: 24\n" });
  await ralph.settles();
  expect(task.ledger.status).toBe("ready");
});

test("`go` also does without a patch that blocked the task", async () => {
  const reviewer = ({ prompt }) => (prompt.includes("+node: 24") ? rejects("Drop the patch.") : approves());
  const { task, ralph } = await aSettledTask({ files, builder: [BOTH, { status: "complete" }], reviewer });
  expect(task.ledger.status).toBe("blocked");

  task.comment("/ralph go");
  await ralph.settles();
  expect(task.ledger.status).toBe("ready");
});

test("a change of line ends alone is no patch", async () => {
  const { task } = await aSettledTask({ files, builder: changes({ "a.js": "works\n", [CI]: "node: 20\r\n" }) });
  expect(task.ledger.status).toBe("ready");
});

test.each([
  ["a secret", { [CI]: `token: ${githubToken()}\n` }],
  ["an unsafe path", { ".github/../x": "x\n" }],
  ["hidden characters", { [CI]: "run: a\u202e b\n" }],
  ["a binary file", { ".github/a.png": "\0\x01" }],
  ["too much to read", { [CI]: `${"x".repeat(30_000)}\n` }],
])("%s is refused, and never offered", async (_name, write) => {
  const { task } = await aSettledTask({ files, builder: changes({ "a.js": "works\n", ...write }) });
  expect([task.ledger.status, task.head, task.latest.patch]).toEqual(["blocked", undefined, undefined]);
});
