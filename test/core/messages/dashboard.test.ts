import { expect, test } from "vitest";
import { parseDashboardCommand } from "../../../src/core/decide/intake/command.ts";
import { pauseIn } from "../../../src/core/decide/intake/dashboard-commands.ts";
import { decodeTask } from "../../../src/core/formats/codec.ts";
import { dashboardOf, hasNews } from "../../../src/core/messages/dashboard/page.ts";
import { parseSettings } from "../../../src/core/settings/parse.ts";
import { HOUR } from "../../../src/core/time.ts";
import { aRepository, aTask } from "../../simulation/story.ts";
import { breaks, completes, fails } from "../../simulation/world/agents.ts";

/** The dashboard has only the ledgers to go by. */
const pageOf = ({ repo, world }, more = {}) =>
  dashboardOf({
    ...{ ...repo.settings, records: [], now: world.clock.now },
    tasks: repo.tasks.flatMap((task) => (task.latest ? decodeTask({ ...task.ledger, history: [] }) : [])),
    ...more,
  });
const sectionOf = (page, heading) => page.split(/^## /m).find((part) => part.startsWith(heading)) ?? "";

test.each([
  [{}, /It is ready\. \| \*\*Review and merge #\d+/],
  [{ builder: { status: "waiting", question: "Which zone?" } }, /\*\*Answer it on #1/],
  [{ plan: true }, /comment `\/ralph go` on #1/],
  [{ builder: breaks() }, /failed after 3 attempts\. \| \*\*Comment `\/ralph <directions>`/],
  [{ builder: fails("auth") }, /refused the agent's key\. \| \*\*Deal with that/],
  [{ builder: breaks("x", { cost: 30 }) }, /`\/ralph budget <dollars>`/],
  [{ ci: () => [] }, /\*\*Make CI run on/],
  [{ autoMerge: true, rules: { approvals: 1 } }, /a required approval\. \| \*\*Review #/],
  [{ autoMerge: true, settings: { merge: { maxLines: 1 } } }, /`merge.maxLines` is 1.*\*\*Review #/],
  [{ text: "Blocked by #9" }, /to begin anyway/],
  [
    { research: true, autoMerge: true, researcher: { status: "complete", write: { "tasks.md": "- [ ] a\n" } } },
    /have it built/,
  ],
])("a task with %j needs a person, for one thing", async (options, action) => {
  const story = aTask(options);
  await story.ralph.waits(HOUR);
  const page = pageOf(story);
  expect(sectionOf(page, "Needs a person")).toMatch(action);
  expect(sectionOf(page, "Needs a person")).toContain("| #1 Fix the date parser | maintainer |");
  expect(sectionOf(page, "Running or queued")).toBe("");
});

test("a task that merges by itself never needs a person, and reads the same through all of its steps", async () => {
  const story = aTask({ autoMerge: true, builder: [breaks(), completes()] });
  const states = new Set();
  await story.ralph.until(() => {
    expect(sectionOf(pageOf(story), "Needs a person")).toContain("Nothing.");
    states.add(sectionOf(pageOf(story), "Running or queued").match(/parser \| (.*) \|/)?.[1]);
    return story.task.ledger.status === "merged";
  });
  expect([...states]).toEqual(["Running", undefined]);
  expect(sectionOf(pageOf(story), "Merged lately")).toContain("#1 Fix the date parser");
});

test("a blocker needs a person only if Ralph is not working on it", async () => {
  const story = aRepository();
  story.repo.opens("By hand");
  for (const number of [1, 2]) story.repo.asks(`Blocked by #${number}`);
  await story.ralph.settles();
  expect(sectionOf(pageOf(story), "Needs a person")).toContain("**Finish #1, or hand it to Ralph**");
  expect(sectionOf(pageOf(story), "Running or queued")).toContain("#3 Fix the date parser | Waiting for #2");
});

test.each(["maxRuning: 3", "loops: [", "\tbad: : :"])(
  "the mistake %j leaves the dashboard on, and is at its top",
  (line) => {
    const read = parseSettings(`\uFEFFdashboard: true\r\n${line}\r\n`);
    expect(read.settings.dashboard).toBe(true);
    expect(pageOf(aRepository(), read)).toMatch(/^> \[!CAUTION\]\n.*\n> - .github\/ralph.yml, line \d/);
  },
);

test("a thousand tasks with hostile titles fit in an issue, and act on nothing", async () => {
  const story = aTask({ builder: fails("auth") });
  await story.ralph.settles();
  const title = `| @admin <!-- ralph:ledger {} -->\n/ralph pause <img src=x> ${"|`".repeat(200)}`;
  const tasks = Array.from({ length: 1000 }, (_, key) => {
    const status = ["blocked", "running", "merged"][key % 3];
    const ledger = { ...story.task.ledger, status, title, reason: title, lessons: [`${key} ${title}`] };
    return decodeTask({ ...ledger, task: { repo: "acme/app", key: String(key) } });
  });
  const page = pageOf(story, { tasks });
  expect(page.length).toBeLessThan(50_000);
  expect(page).toContain("And 294 more.");
  expect(page).not.toMatch(/@admin|<!--|^\/ralph|<img/m);
});

test.each([
  ["/ralph run tidy", { name: "run", loop: "tidy" }],
  [" /Ralph  RUN `Tidy`.\r\nThanks", { name: "run", loop: "tidy" }],
  ["/ralph pause while we release", { name: "pause" }],
  ["/ralph resume!", { name: "resume" }],
  ["/ralph retry", { name: "help" }],
  ["> /ralph pause", undefined],
])("on the dashboard %j is %j", (text, command) => expect(parseDashboardCommand(text)).toEqual(command));

test("a need, a pause and a new schedule are news, and a task that starts is not", async () => {
  const story = aRepository();
  const pages = [pageOf(story)];
  const task = story.repo.asks();
  await story.ralph.until(() => task.latest);
  pages.push(pageOf(story));
  await story.ralph.settles();
  pages.push(pageOf(story), pageOf(story, { pausedBy: "maintainer" }));
  for (const cron of ["0 2 * * *", "0 3 * * *"]) {
    story.repo.configure({ loops: [{ name: "tidy", cron, prompt: "Tidy up." }] });
    pages.push(pageOf(story));
  }
  pages.push(pageOf(story, { now: story.world.clock.now + 48 * HOUR }));
  const news = pages.slice(1).map((page, index) => hasNews(pages[index], page));
  expect(news).toEqual([false, true, true, true, true, false]);
});

test.each([
  [{}, ["/ralph pause"], true],
  [{}, ["/ralph pause", "/ralph resume"], false],
  [{ handled: [0] }, ["/ralph pause"], false],
  [{ pausedBy: "other" }, ["/ralph resume"], true],
])("with the record %j and the comments %j, paused is %s", (record, texts, paused) => {
  const comments = texts.map((text, id) => ({ id, text, author: "maintainer", at: 0 }));
  expect(pauseIn({ issue: 1, handled: [], ...record }, comments, 0) !== undefined).toBe(paused);
});
