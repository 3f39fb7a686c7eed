// One night on the skipping clock, under GitHub's rate limits. With `DASHBOARD=FILE`, the morning's page is saved there.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR, MINUTE, startOfNextDay } from "../../src/core/time.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph, type World } from "../sandbox/world.ts";
import { installNightAgent, RUN_USD } from "./night-agent.ts";

const DAY_USD = 26;
const PACKAGES = ["date-fns", "express", "pg", "vitest", "zod"];
const THINGS = [
  "invoices",
  "orders",
  "customers",
  "products",
  "refunds",
  "coupons",
  "reviews",
  "carts",
  "taxes",
  "users",
];
const PATIENCE_MS = 40 * MINUTE;

const SETTINGS = {
  ...{ agent: "claude", meter: false, dashboard: true, adopt: ["dependabot[bot]"] },
  ...{ review: { when: "each" }, ci: { settle: "30s" }, budget: { iteration: RUN_USD, day: DAY_USD } },
  loops: [
    { name: "backlog", cron: "0 19-23 * * *", backlog: true, autoMerge: true },
    { name: "tidy", cron: "0 2 * * *", prompt: "Fix one category of lint warnings.", notify: ["admin"] },
  ],
};

/** Ten chains of three. One ends in a question, one in work that never passes, and two take a second attempt. */
function openBacklog({ maintainer }: World) {
  const notes = { 1: "TRICKY", 14: "TRICKY", 19: "IMPOSSIBLE", 27: "UNCLEAR" };
  const issues = [];
  for (const step of ["Store", "List", "Export"]) {
    for (const thing of THINGS) {
      const blocker = issues.at(-THINGS.length) && `Blocked by #${issues.at(-THINGS.length).number}`;
      const body = [notes[issues.length], blocker].filter(Boolean).join("\n\n");
      issues.push(maintainer.opensIssueFromTemplate(`${step} ${thing}`, { body, labels: ["ralph:nightly"] }));
    }
  }
  return issues;
}

/** Where the page lists each task, and where its ledger says that it belongs. */
function disagreements(world: World, page: string, tasks) {
  const sections = page.split(/^## /m);
  const latest = tasks
    .filter((task) => world.ledger(task).status === "merged")
    .sort((a, b) => world.ledger(b).watch.since - world.ledger(a).watch.since)
    .slice(0, 10);
  return tasks.filter((task) => {
    const { status, hold } = world.ledger(task);
    const needsPerson = status === "ready" || status === "blocked" || hold?.kind === "question";
    const expected = status === "merged" ? latest.includes(task) && "Merged" : needsPerson ? "Needs" : "Running";
    const found = sections.find((section) => section.includes(`\n| #${task.number} `));
    return expected ? !found?.startsWith(expected) : found;
  });
}

async function liveThrough(world: World, bin: string, evening: number) {
  const { clock } = world.sandbox.hub;
  const until = (hours: number) =>
    world.until(() => clock.now() >= evening + hours * HOUR, `hour ${hours}`, PATIENCE_MS);
  await until(1.2);
  const limit = { status: "rejected", resetsAt: Math.ceil((evening + 2.2 * HOUR) / 1000) };
  writeFileSync(join(bin, "limit"), `${JSON.stringify({ type: "rate_limit_event", rate_limit_info: limit })}\n`);
  await until(2.19);
  rmSync(join(bin, "limit"));
  await until(2.25);
  world.admin.pushes("main", { "src/broken.txt": "BUG on the base\n" });
  await until(3.25);
  world.admin.pushes("main", { "src/broken.txt": "repaired\n" });
  await until(3.5);
  for (const name of PACKAGES) {
    world.dependabot.pushes(`dependabot/${name}`, { [`pins/${name}`]: "2\n" });
    await world.dependabot.opensPull(`dependabot/${name}`, { title: `Bump ${name} from 1 to 2` });
  }
  await until(11);
  const quietFrom = world.sandbox.requests.length;
  await until(12);
  return quietFrom;
}

export default async () => {
  const sandbox = await startSandbox({ rateLimits: true, skipsIdleTime: true, validate: false, sweepSeconds: 300 });
  try {
    const { clock, dir } = sandbox.hub;
    const evening = startOfNextDay(clock.now()) + 19 * HOUR;
    clock.skip(evening - 15 * MINUTE - clock.now());
    await sandbox.controller.keepTime();
    const bin = join(dir, "bin");
    installNightAgent(bin);
    const world = aRepositoryWithRalph(sandbox, {
      ...{ settings: SETTINGS, ci: "diff -r pins uses && ! grep -rs BUG src" },
      ...{ secrets: { ANTHROPIC_API_KEY: "not-a-key" }, env: { PATH: `${bin}:${process.env.PATH}` } },
      files: Object.fromEntries(
        PACKAGES.flatMap((name) => ["pins", "uses"].map((place) => [`${place}/${name}`, "1\n"])),
      ),
    });
    const backlog = openBacklog(world);
    const quietFrom = await liveThrough(world, bin, evening);

    const page = world.repo.issues.find(({ title }) => title === "Ralph dashboard");
    if (process.env.DASHBOARD) writeFileSync(process.env.DASHBOARD, page.body);
    const tasks = world.repo.issues.filter((one) => !one.pull?.head.startsWith("ralph/") && world.ledger(one));
    const ledgers = tasks.map((task) => world.ledger(task));
    const count = (status: string) => ledgers.filter((ledger) => ledger.status === status).length;
    const isAccountedFor = (number: number) => {
      const { status, hold, blockedBy } = world.ledger({ number });
      return (
        ["merged", "ready", "blocked"].includes(status) || hold?.kind === "question" || blockedBy?.every(isAccountedFor)
      );
    };
    const early = backlog.filter((issue) => {
      const blocker = /#(\d+)/.exec(issue.body)?.[1];
      const first = world.pull(issue) && world.commits(issue)[0];
      return blocker && first && !world.file(world.changedFiles({ number: Number(blocker) })[0], first.parents[0]);
    });
    const days = {};
    for (const [day, usd] of ledgers.flatMap(({ spentByDay }) => Object.entries(spentByDay)))
      days[day] = (days[day] ?? 0) + usd;
    const said = (words: string) => ledgers.filter(({ history }) => JSON.stringify(history).includes(words)).length;
    const rewrites = sandbox.requests.filter(({ writes, path }) => writes && path.endsWith(`/issues/${page.number}`));
    // Opening it takes the issue, a tree, and two records of two writes each.
    const writes = rewrites.length + 6;
    const late = sandbox.requests.slice(quietFrom).filter((call) => call.writes && !call.path.startsWith("/app/"));
    const wrong = disagreements(world, page.body, tasks);
    const waitedForBase = sandbox.controller.log.some((line) => line.includes("The base has been repaired"));
    return [
      {
        figure: "30 backlog issues, two loops and five red bumps, by morning",
        value: `${count("merged")} merged, ${count("ready")} ready, ${count("blocked")} blocked, ${count("waiting")} waiting`,
        baseline: `${tasks.length} tasks; ${said("usage limit")} met the usage limit; a task waited for the base: ${waitedForBase}`,
        target: "each of 36 is merged, ready, or waits for a person",
        met:
          tasks.length === 36 &&
          tasks.every(({ number }) => isAccountedFor(number)) &&
          said("usage limit") > 0 &&
          waitedForBase,
      },
      {
        figure: "tasks that began without their blocker's work",
        value: String(early.length),
        baseline: "",
        target: "none",
        met: !early.length,
      },
      {
        figure: "spend on each UTC day",
        ...{
          value: Object.values(days)
            .map((usd) => `$${usd}`)
            .join(" and "),
          baseline: "",
        },
        ...{ target: `$${DAY_USD} at most`, met: Object.values(days).every((usd) => usd <= DAY_USD) },
      },
      {
        figure: "tasks on which the dashboard and the ledger disagree",
        ...{
          value: wrong.map(({ number }) => `#${number}`).join() || "none",
          baseline: "",
          target: "none",
          met: !wrong.length,
        },
      },
      {
        figure: "the dashboard's writes for each task",
        value: `${(writes / tasks.length).toFixed(2)}; ${late.length} writes of any kind in the last hour`,
        baseline: `${writes} in all; ${sandbox.limits.refused.secondary + sandbox.limits.refused.primary} calls refused by a rate limit`,
        ...{ target: "2 at most, and none while nothing changes", met: writes <= 2 * tasks.length && !late.length },
      },
    ];
  } finally {
    await sandbox.close();
  }
};
