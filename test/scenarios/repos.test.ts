import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

function twoRepositories(owner: string, { optedIn = true } = {}) {
  const api = aRepositoryWithRalph(sandbox, {
    owner,
    name: "api",
    ci: "true",
    settings: { repos: [`${owner}/web`] },
    agent: "echo 1 > route.js; complete",
  });
  const web = aRepositoryWithRalph(sandbox, {
    owner,
    name: "web",
    ci: "true",
    settings: { repos: optedIn ? [`${owner}/api`] : [] },
    agent: "hold web; echo 1 > page.js; complete",
  });
  const body = `## Tasks\n- [ ] Add the route\n- [ ] Call the route (repo: ${owner}/web)`;
  const ask = () => api.maintainer.opensIssue("Show prices", { body, labels: ["ralph:automerge", "ralph"] });
  return { api, web, ask };
}

test.concurrent("two repositories merge only when both are ready", async () => {
  const { api, web, ask } = twoRepositories("both");
  await ask();
  await web.until(() => web.agentRuns().length === 1);
  await api.reaches("waiting");
  expect(web.agentRuns()[0].prompt).toMatch(/both\/api, on the branch ralph\/issue-1, which changed: route.js/);
  expect(api.pull().merged).toBe(false);

  web.release("web");
  await Promise.all([api.reaches("merged"), web.reaches("merged")]);
  expect([api.file("route.js"), web.file("page.js")]).toEqual(["1\n", "1\n"]);
  const merges = sandbox.requests.filter(({ path }) => /^\/repos\/both\/.*\/merge$/.test(path));
  expect(merges.map(({ path }) => path.split("/")[3])).toEqual(["api", "web"]);
});

test.concurrent("a repository that has not opted in is refused", async () => {
  const { api, web, ask } = twoRepositories("closed", { optedIn: false });
  await ask();

  expect((await api.reaches("blocked")).reason).toContain("closed/web has not opted in");
  expect(web.repo.issues).toEqual([]);
});

test.concurrent("a repository where the asker cannot write is refused", async () => {
  const { api, web, ask } = twoRepositories("readonly");
  web.repo.roles.set(web.maintainer.login, "read");
  await ask();

  expect((await api.reaches("blocked")).reason).toContain("write access to both");
  expect(web.repo.issues).toEqual([]);
});
