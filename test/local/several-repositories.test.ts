import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aCloneOn } from "./clone.ts";
import { aProject, DONE, exit, judgedBy } from "./project.ts";

const sandbox = await startSandbox({ replicas: 0 });
afterAll(() => sandbox.close());

const LIST = "- [ ] api (repo: local/library)\n- [ ] more (repo: local/library)\n- [ ] use\n";
/** Writes the iteration's number to a file named after its item. */
const AGENT = `echo $N > "\${RALPH_ITEM%% *}"; ${DONE}`;

function withRemote(project) {
  project.sh("git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main");
  return { ...project, pushed: () => project.git("--git-dir=../remote.git", "log", "--format=%s", "main") };
}

test("--git push sends nothing until every repository is green, and says what stands where", async () => {
  const library = withRemote(aProject({ ".github/ralph.yml": 'gates: [{ command: "true" }]\n' }, { name: "library" }));
  const project = withRemote(aProject({ "tasks.md": LIST }));
  const flags = [...project.agent(AGENT), ...judgedBy("grep -qx 2 use"), "--max-attempts=1", "--git=push"];
  const head = (one) => one.git("rev-parse", "--short=7", "HEAD");

  const blocked = await project.ralph("run", "--tasks=tasks.md", "--also", library.dir, ...flags);
  const standing =
    `  local/project: blocked, committed ${head(project)} to main, not pushed\n` +
    `  local/library: done, committed ${head(library)} to main, not pushed\n`;
  expect(blocked).toMatchObject(exit(2, standing));
  expect(await project.ralph("status")).toMatchObject(exit(0, standing));
  expect([library.pushed(), project.pushed()]).toEqual(["Begin", "Begin"]);

  // The library goes first, but not while the other remote is out of reach.
  project.sh("mv ../remote.git ../away.git");
  expect(await project.ralph("resume")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/project: done, .* not pushed\n.*library: done, .* not pushed/),
    stderr: expect.stringContaining("In local/project: Git could not push"),
  });
  expect(library.pushed()).toBe("Begin");

  // No dry run reaches the remote's own hook.
  project.sh("mv ../away.git ../remote.git; cd ../remote.git/hooks; echo 'exit 1' > pre-receive; chmod +x pre-receive");
  expect(await project.ralph("resume")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/project: done, .* not pushed\n.*library: done, .* to main, pushed/),
  });

  project.sh("rm ../remote.git/hooks/pre-receive");
  expect(await project.json("resume")).toMatchObject({ code: 0, repositories: [{ pushed: true }, { pushed: true }] });
  for (const one of [library, project]) expect(one.pushed()).toBe(one.git("log", "--format=%s"));
  expect(project.runs()).toHaveLength(4);
});

async function twoClones(ci, list) {
  const library = await aCloneOn(sandbox, { ci: "! test -e broken" }, "library");
  const app = await aCloneOn(sandbox, { ci, files: { "tasks.md": list } });
  const flags = [...app.project.agent(AGENT), "--review=never", "--max-attempts=1", "--git=pr-merge"];
  const run = () => app.project.ralph("run", "--tasks=tasks.md", "--also", library.project.dir, ...flags);
  return { library, app, run, merged: () => [library, app].map(({ world }) => world.pull().merged) };
}

test("--git pr-merge merges nothing until every pull request is green", async () => {
  const { library, app, run, merged } = await twoClones(
    "! test -e use || grep -qx 2 use",
    "- [ ] api (repo: local/library)\n- [ ] use\n",
  );

  const blocked = await run();
  expect(blocked).toMatchObject(exit(2, `pushed, pull request ${library.world.pull().html_url} not merged`));
  expect(blocked.stdout).toMatch(/local\/project: blocked, committed .* not merged/);
  expect(merged()).toEqual([false, false]);

  const outcome = await app.project.json("resume");
  expect(outcome).toMatchObject({ code: 0, repositories: [{ merged: true }, { merged: true }] });
  expect(merged()).toEqual([true, true]);
});

test("a pull request that has gone red since the last run keeps the others from merging", async () => {
  const { library, app, run, merged } = await twoClones("true", "- [ ] use\n- [ ] api (repo: local/library)\n");
  await app.world.admin.protects({ approvals: 1 });
  expect(await run()).toMatchObject(exit(3, "such as a required approval"));

  await app.world.admin.approves(app.world.pull());
  library.world.maintainer.pushes(library.world.pull().head.ref, { broken: "yes\n" });
  expect(await app.project.ralph("resume")).toMatchObject(exit(2, "Blocked. In local/library"));
  expect(merged()).toEqual([false, false]);
});
