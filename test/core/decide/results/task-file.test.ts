import { expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { fileOf } from "../../../simulation/world/agents.ts";

const LIST = "- [ ] Lex\n- [ ] Parse\n";
const TICKED = LIST.replaceAll("[ ]", "[x]");
const aList = async (builder, more) =>
  (await aSettledTask({ text: "Tasks: tasks.md", files: { "tasks.md": LIST }, builder, ...more })).task;
const works = (write) => (order) => ({ status: "complete", write: { [fileOf(order)]: "x\n", ...write } });

test("ticks alone make no commit", async () => {
  const task = await aList({ status: "running", write: { "tasks.md": TICKED } });

  expect(task.commits).toEqual([]);
  expect(task.ledger.history[0].outcome).toBe("Nothing changed");
});

test("an agent's own words in the file are kept, with the ledger's boxes", async () => {
  const task = await aList([works({ "tasks.md": `${TICKED}\nA note.\n` }), works()]);

  expect(task.commits.map(({ tree }) => tree["tasks.md"])).toEqual([
    `${LIST}\nA note.\n`,
    "- [x] Lex\n- [ ] Parse\n\nA note.\n",
    `${TICKED}\nA note.\n`,
  ]);
  expect(task.commits[0].tree).toHaveProperty(["src/lex.js"]);
});

test("the file goes into a commit once, and keeps its mode", async () => {
  const content = Buffer.from(`${TICKED}\nA note.\n`).toString("base64");
  const builder = [{ status: "complete", changes: [{ path: "tasks.md", mode: "100755", content }] }, works()];
  const { ralph } = aTask({ text: "Tasks: tasks.md", files: { "tasks.md": LIST }, builder });
  const published = [];
  ralph.intercept = (call, [publication], proceed) => {
    if (call === "repo.publish") published.push(publication.changes.map(({ path, mode }) => `${mode} ${path}`));
    return proceed();
  };
  await ralph.settles();

  expect(published.slice(0, 2)).toEqual([["100755 tasks.md"], ["100644 src/parse.js", "100644 tasks.md"]]);
});

test("a file that the agent deletes stays deleted, and the items go on", async () => {
  const task = await aList([works({ "tasks.md": null }), works()]);

  expect(Object.keys(task.files)).toEqual(["README.md", "src/lex.js", "src/parse.js"]);
  expect(task.ledger.status).toBe("ready");
});

test("a list that changes nothing but its own file is not accepted", async () => {
  const task = await aList((order) => ({
    status: "complete",
    write: { "tasks.md": `${LIST}\nSeen ${order.item}.\n` },
  }));

  expect(task.ledger).toMatchObject({ status: "blocked", reason: expect.stringContaining("does not differ") });
});

test("the commit that ticks the last box keeps the reviewer's approval", async () => {
  const task = await aList(works());

  expect(task.commits.at(-1).message).toMatch(/^Tick/);
  expect(task.orders("reviewer")).toHaveLength(2);
  expect(task.ledger.green).toBe(task.head);
});
