import { expect, test } from "vitest";
import { aProject, DONE, judgedBy } from "./project.ts";

const plan = (items) => `[ $RALPH_ROLE = planner ] && { echo '${JSON.stringify({ items })}'; exit; }`;

test("a task list is worked through in order, and its boxes are ticked", async () => {
  const project = aProject({ "spec/tasks.md": "- [x] 1. Done before\n- [ ] 2. Second\n- [ ] 3. Third\n" });
  const agent = project.agent(`echo "$RALPH_ITEM" >> items; ${DONE}`);

  const outcome = await project.json("run", "--tasks=spec/tasks.md", ...agent, ...judgedBy("true"));
  expect(outcome).toMatchObject({ code: 0, items: [{ status: "done" }, { status: "done" }] });
  expect(project.read("items")).toMatch(/Second\n.*Third\n/);
  expect(project.read("spec/tasks.md")).not.toContain("[ ]");
  expect((await project.ralph("status")).stdout).toContain("Third");
});

test("a plan waits for the go-ahead, and its independent items run at once in their own clones", async () => {
  const project = aProject();
  const agent = project.agent(`${plan(["a", "b"].map((id) => ({ id, title: id, criteria: [], files: [id] })))}
    touch "$OUT/began-$N"; until [ -e "$OUT/began-2" ] && [ -e "$OUT/began-3" ]; do sleep 0.05; done
    pwd > "$RALPH_ITEM"; ${DONE}`);

  const planned = await project.ralph("run", "Do both", "--plan", "--max-parallel=2", ...agent, ...judgedBy("true"));
  expect(planned.code).toBe(3);
  expect((await project.ralph("resume")).code).toBe(0);
  expect(project.read("a")).not.toBe(project.read("b"));
  expect(project.worktrees()).toBe(0);
});

test("a plan spans the repositories named with --also", async () => {
  const library = aProject({ ".github/ralph.yml": "gates: [{ command: test -e api }]\n" }, { name: "library" });
  const project = aProject();
  const items = [
    { id: "api", title: "api", criteria: [], repo: "local/library" },
    { id: "use", title: "use", criteria: [], dependsOn: ["api"] },
  ];
  const agent = project.agent(`${plan(items)}
    [ $RALPH_ITEM = use ] || grep -q REST "$OUT/prompt-$N" || { echo waiting > "$RALPH_DIR/status.txt"; echo Which; exit; }
    touch "$RALPH_ITEM"; ${DONE}`);

  const planned = await project.ralph(
    "run",
    "Both",
    "--plan",
    "--also",
    library.dir,
    ...agent,
    ...judgedBy("test -e use"),
  );
  expect(planned.code).toBe(3);
  expect(project.seen("prompt-1")).toContain("local/library");
  expect(await project.ralph("resume")).toMatchObject({ code: 3, stdout: expect.stringContaining("In local/library") });
  project.write(".wiggum/ralph/feedback.md", "REST\n");
  expect((await project.ralph("resume")).code).toBe(0);
  expect([library.has("api"), library.has("use"), project.has("api"), project.has("use")]).toEqual([
    true,
    false,
    false,
    true,
  ]);
});
