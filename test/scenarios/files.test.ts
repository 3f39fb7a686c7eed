import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

test.concurrent("every kind of file arrives byte for byte", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    files: { "old.txt": "moved\n", "gone.txt": "gone\n", "run.sh": "true\n" },
    agent: String.raw`printf '\000\377\376\r\n' > image.bin; printf '\357\273\277bom\r\n' > 'Übung 日本.txt'; : > empty
      chmod +x run.sh; ln -s run.sh link; rm gone.txt; mkdir deep; git mv old.txt deep/new.txt; complete`,
  });
  await world.maintainer.opensIssue("Shuffle the files", { labels: ["ralph"] });
  await world.reaches("ready");

  const branch = "ralph/issue-1";
  const { tree } = await world.maintainer.ask(`GET ~/git/trees/${world.head(branch)}?recursive=1`);
  const modes = Object.fromEntries(tree.map(({ path, mode }) => [path, mode]));
  expect(modes).toMatchObject({ "run.sh": "100755", link: "120000", "deep/new.txt": "100644", empty: "100644" });
  expect(Object.keys(modes).filter((path) => /^(old|gone|\.wiggum)/.test(path))).toEqual([]);
  expect([...world.bytes("image.bin", branch)]).toEqual([0, 255, 254, 13, 10]);
  expect(world.bytes("Übung 日本.txt", branch)).toEqual(Buffer.from("\ufeffbom\r\n"));
  expect(world.file("link", branch)).toBe("run.sh");
});

test.concurrent("a 200 KB prompt reaches the agent whole", async () => {
  const world = aRepositoryWithRalph(sandbox, { ci: "true" });
  const parts = ["a", "b", "c", "d"].map((letter) => `${letter} word `.repeat(8000) + `end of ${letter}`);
  const issue = await world.maintainer.opensIssue("Read all of this", { body: parts[0] });
  for (const part of parts.slice(1)) await world.maintainer.comments(issue, part);
  await world.maintainer.handsToRalph(issue);
  await world.reaches("ready");

  const [{ prompt }] = world.agentRuns();
  expect(prompt.length).toBeGreaterThan(200_000);
  expect(parts.filter((part) => !prompt.includes(part))).toEqual([]);
});

test.concurrent("an agent that hangs is ended, and its partial work is kept", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    settings: { iterationTimeout: "4s" },
    agent: ["echo half > first.txt; hold forever", "echo rest > second.txt; complete"],
  });
  await world.maintainer.opensIssue("Take your time", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.changedFiles()).toEqual(["first.txt", "second.txt"]);
  expect(world.agentRuns()[1].prompt).toContain("The agent timed out");
});

test.concurrent("a link at a protected path is neither published nor offered, and the agent is told why", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    agent: ["ln -sf ../a.txt .github/ralph.yml; echo 1 > a.txt; complete", "echo 1 > b.txt; complete"],
  });
  await world.maintainer.opensIssue("Help yourself", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 2 });
  expect(world.changedFiles()).toEqual(["b.txt"]);
  expect(world.agentRuns()[1].prompt).toContain(".github/ralph.yml");
});
