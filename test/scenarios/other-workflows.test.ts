import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

const WORKFLOW = ".github/workflows/release.yml";
const release = (version) => ({ [WORKFLOW]: `name: Release ${version}\non: release\n` });

test.concurrent("a workflow that changes on the base during an iteration, or a merge, costs no work", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    files: release(1),
    agent: ["hold 1; echo ours > answer.txt; complete", "hold 2; echo both > answer.txt; complete"],
  });
  const changesDuring = async (iteration) => {
    await world.until(() => world.agentRuns().length === iteration);
    world.admin.pushes("main", release(iteration + 1));
    world.release(String(iteration));
  };
  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });
  await changesDuring(1);
  expect(await world.reaches("ready")).toMatchObject({ iteration: 1 });
  expect(world.changedFiles()).toEqual(["answer.txt"]);

  world.admin.pushes("main", { "answer.txt": "theirs\n", ...release("2.1") });
  await changesDuring(2);
  expect(await world.reaches("ready")).toMatchObject({ iteration: 2 });
  expect(world.changedFiles()).toEqual(["answer.txt"]);
  expect(world.file(WORKFLOW, "ralph/issue-1")).toBe(release(3)[WORKFLOW]);
});

test.concurrent("the settings name a workflow by its name, whatever its run-name", async () => {
  const preview = `name: Preview
run-name: Preview of \${{ github.head_ref }}
on: pull_request
jobs: { deploy: { runs-on: ubuntu-latest, steps: [{ run: exit 1 }] } }
`;
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    runsWorkflows: true,
    files: { ".github/workflows/preview.yml": preview },
    settings: { maxAttempts: 1, ci: { ignore: ["Preview"] } },
  });
  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ iteration: 1 });
  expect(world.repo.runs.find(({ title }) => title === "Preview of ralph/issue-1").conclusion).toBe("failure");
});
