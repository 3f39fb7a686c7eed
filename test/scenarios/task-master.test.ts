import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const FILE = ".taskmaster/tasks/tasks.json";
const task = (id, title, status, more = {}) => ({ id, title, status, dependencies: [], ...more });
const file = (status) => {
  const tasks = [
    task(1, "Write b.txt", status, { dependencies: [2] }),
    task(2, "Start", status, { subtasks: [task(1, "Write a.txt", status), task(2, "Measure it", "deferred")] }),
  ];
  const tags = { master: { tasks }, later: { tasks: [task(1, "Write b.txt", "pending")] } };
  return `${JSON.stringify(tags, null, "\t")}\n`.replaceAll("\n", "\r\n");
};

test("Task Master's list is worked through, and only its statuses change", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    files: { [FILE]: file("pending") },
    ci: "true",
    agent: `sed -i 's/"pending"/"done"/' ${FILE}; echo 1 > "\${RALPH_ITEM##* }"; complete`,
  });
  await world.maintainer.opensIssue("Work through it", { body: "Tasks: .taskmaster", labels: ["ralph"] });

  await world.reaches("ready");
  const built = world.agentRuns().flatMap(({ role, item }) => (role === "builder" ? item : []));
  expect(built).toEqual(["Write a.txt", "Write b.txt"]);
  expect(world.file(FILE, "ralph/issue-1")).toBe(file("done"));
});
