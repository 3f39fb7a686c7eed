import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aCloneOn } from "./clone.ts";
import { aProject, DONE, judgedBy } from "./project.ts";

const sandbox = await startSandbox({ replicas: 0 });
afterAll(() => sandbox.close());

/** A clone of a repository on the sandbox, whose CI wants the answer 2. */
async function aClone() {
  const { world, project } = await aCloneOn(sandbox, {
    ci: 'grep -qx 2 answer || { echo "Error: not $(cat answer)"; exit 1; }',
  });
  const agent = project.agent(`echo $N > answer; env > "$OUT/env"; ${DONE}`);
  return { world, project, agent };
}

test("--git push sends the branch once it is green, and says so when it cannot", async () => {
  const project = aProject();
  const flags = [...project.agent(`echo $N > answer; ${DONE}`), ...judgedBy("grep -qx 2 answer"), "--git=push"];
  expect(await project.ralph("run", "Answer", ...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no remote"),
  });

  project.git("remote", "add", "origin", "../remote.git");
  expect(await project.ralph("run", ...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("could not push"),
  });

  project.git("init", "--bare", "../remote.git");
  expect((await project.ralph("resume")).code).toBe(0);
  expect(project.git("rev-parse", "origin/main")).toBe(project.git("rev-parse", "HEAD"));
  expect(project.runs()).toHaveLength(2);
});

test("--git pr opens a pull request, lets its CI judge, and leaves the checkout alone", async () => {
  const { world, project, agent } = await aClone();

  const outcome = await project.json("run", "Find the answer", ...agent, "--git=pr");

  expect(outcome).toMatchObject({ code: 0, status: "ready", attempt: 2 });
  expect(project.seen("prompt-2")).toContain("Error: not 1");
  expect(project.seen("env")).not.toContain(sandbox.tokens.write);
  expect(world.pull()).toMatchObject({ state: "open", draft: false, title: "Find the answer" });
  expect(world.pull().body).not.toContain("Closes");
  expect(world.ledger()).toMatchObject({ status: "ready" });
  expect(project.has("answer")).toBe(false);
});

test("--git pr-merge merges it and brings the merge home, but not over commits that were never pushed", async () => {
  const { world, project, agent } = await aClone();
  project.git("commit", "--allow-empty", "--message=Mine");
  const refused = await project.ralph("run", "Find the answer", ...agent, "--git=pr-merge");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Push them first") });

  project.git("reset", "--hard", "HEAD~");
  expect(await project.json("run", "Find the answer", ...agent, "--git=pr-merge")).toMatchObject({
    code: 0,
    status: "merged",
  });
  expect(world.file("answer")).toBe("2\n");
  expect(project.read("answer")).toBe("2\n");
  expect(world.head(world.pull().head.ref)).toBeUndefined();
});
