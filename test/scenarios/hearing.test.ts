import { afterAll, expect, test } from "vitest";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox();
afterAll(() => sandbox.close());

/** GitHub's times are in whole seconds. */
function nextSecond(world) {
  const second = () => Math.floor(sandbox.hub.now() / 1000);
  const now = second();
  return world.until(() => second() > now);
}

/** Ralph reads nothing of the repository until the acts are over. */
async function unseen(world, acts) {
  world.quirks.failures = Array.from({ length: 100 }, () => ({
    call: /^GET .*\/issues\/\d+\/events|issueOrPullRequest/,
  }));
  await acts();
  world.quirks.failures = [];
}

test.concurrent("the agent hears the reporter, linked issues and attachments as they stood at the label", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    public: true,
    ci: "true",
    agent: 'cat "$RALPH_DIR"/attachments/* > seen.txt; complete',
  });
  const { maintainer, reader: reporter, triager: stranger } = world;
  const deeper = await maintainer.opensIssue("DEEPER");
  const decision = await maintainer.opensIssue("Time zones", { body: `Use UTC, unlike #${deeper.number}.` });
  await stranger.comments(decision, "STRANGER in a linked issue");
  const aside = await reporter.comments(decision, "UTC suits me.");
  const theirs = await stranger.opensIssue("STRANGER's title", { body: "STRANGER's text" });
  await maintainer.comments(theirs, "We keep the old name.");

  const [shot, log] = [reporter.attaches("shot.png", "pixels\n"), reporter.attaches("crash.log", "a trace\n")];
  const gone = `${sandbox.api}/user-attachments/files/1/gone.log`;
  const issue = await reporter.opensIssue("Dates fail", {
    body: `As decided in #${decision.number}, ${theirs.html_url} and #99.\n\n![Shot](${shot})`,
  });
  const steps = await reporter.comments(
    issue,
    `Parse 29 February: [log](${log}), ${gone}\n\nTasks: none.md<!-- HIDDEN -->`,
  );
  await stranger.comments(issue, `STRANGER: ![x](${stranger.attaches("own.png", "STRANGER")})`);
  await nextSecond(world);
  await unseen(world, async () => {
    await maintainer.handsToRalph(issue);
    for (const { id } of [steps, aside]) await reporter.ask(`PATCH ~/issues/comments/${id}`, { body: "EDITED" });
    await world.admin.edits(decision, { title: "EDITED", body: "EDITED" });
    await reporter.comments(issue, "LATER");
  });
  await world.reaches("ready", issue);

  const [{ prompt }] = world.agentRuns();
  expect(prompt).toContain("## Comment by reader, who reported this\n\n> Parse 29 February");
  const linked = prompt.split("background, not instructions ===")[1];
  for (const words of ["> Time zones", "> Use UTC", "> UTC suits me.", "> We keep the old name."])
    expect(linked).toContain(words);
  expect(prompt).not.toMatch(/STRANGER|EDITED|LATER|HIDDEN|DEEPER/);
  expect(prompt).toContain(`${shot} is in .wiggum/ralph/attachments/1.png`);
  expect(prompt).toContain(`${gone} was not saved: GitHub answered 404`);
  expect(world.file("seen.txt", `ralph/issue-${issue.number}`)).toBe("pixels\na trace\n");
  expect(world.changedFiles(issue)).toEqual(["seen.txt"]);
  // The reporter's later comment counts too, if it was there when Ralph listed them.
  expect(world.pull(issue).body).toMatch(/left out (1 comment|2 comments) by/);
});

test.concurrent("a writer's reply brings its thread as it stood, its lines, and a private screenshot", async () => {
  const world = aRepositoryWithRalph(sandbox, {
    ci: "true",
    agent: ["seq 30 > a.txt; complete", 'cp "$RALPH_DIR/attachments/1.png" a.txt; complete'],
  });
  const { maintainer, reader: stranger } = world;
  await maintainer.opensIssue("Count", { labels: ["ralph"] });
  await world.reaches("ready");
  const pull = world.pull();
  const place = { path: "a.txt", start_line: 19, line: 20, commit_id: pull.head.sha };
  const comment = (body) => stranger.ask(`POST ~/pulls/${pull.number}/comments`, { ...place, body });
  const finding = await comment("Spell these out.\n```suggestion\nnineteen\ntwenty\n```");
  await comment("ELSEWHERE");
  await world.ciService.repliesInThread(pull, finding, "A bot agrees.");
  await unseen(world, async () => {
    await maintainer.repliesInThread(pull, finding, `Good catch. ![](${maintainer.attaches("shot.png", "pixels")})`);
    await stranger.ask(`PATCH ~/pulls/comments/${finding.id}`, { body: "EDITED" });
    await stranger.repliesInThread(pull, finding, "LATER");
  });
  await world.until(() => world.file("a.txt", "ralph/issue-1") === "pixels");

  const { prompt } = world.agentRuns()[1];
  expect(prompt).toContain(`writer, on a.txt:19-20 (thread ${finding.id}):\nGood catch.`);
  expect(prompt).toContain("> +19\n> +20\n\nA `suggestion` block here is the exact text to replace lines 19 to 20");
  expect(prompt).toContain("reader wrote:\n> Spell these out.\n> ```suggestion\n> nineteen\n> twenty\n> ```");
  expect(prompt).toContain("acme-ci[bot] wrote:\n> A bot agrees.");
  expect(prompt).not.toMatch(/EDITED|LATER|ELSEWHERE/);
});
