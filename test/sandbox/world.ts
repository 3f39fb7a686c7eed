import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import yauzl from "yauzl";
import { CONTROL_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { readCommit } from "./git/commits.ts";
import { passTime } from "./idle-time.ts";
import { personIn, type Numbered } from "./person.ts";
import { presentComment, presentIssue } from "./present/issues.ts";
import { commitsOf, filesOf, presentPull } from "./present/pulls.ts";
import type { RepositoryOptions } from "./repository.ts";
import type { Sandbox } from "./sandbox.ts";
import { scriptedAgent, type Script } from "./scripted-agent.ts";
import type { Json, Repo } from "./state/model.ts";
import { readFile, resolve } from "./state/refs.ts";

const PATIENCE_MS = 90_000;
const LEDGER = /<!-- ralph:ledger (.*) -->/;
/** Settings that keep a scenario short. Its own come on top. */
const QUICK = { ci: { settle: "1s" }, review: { when: "never" } };

export interface WorldOptions extends Partial<RepositoryOptions> {
  /** The builder's script; see `scriptedAgent`. */
  agent?: Script;
  reviewer?: Script;
  planner?: Script;
  /** `.github/ralph.yml`. Text is taken as it is. */
  settings?: Json;
}

export type World = ReturnType<typeof aRepositoryWithRalph>;

function settingsFile(settings: Json = {}, command: string) {
  if (typeof settings === "string") return settings;
  return stringify({ agent: { command }, ...QUICK, ...settings, ci: { ...QUICK.ci, ...settings.ci } });
}

/** What a person sees of a task. Reading it makes no API call. With no argument, the task is the first issue. */
function viewOf(repo: Repo) {
  const first = { number: 1 };
  const issueOf = ({ number }: Numbered) => repo.issues[number - 1];
  const pullOf = (task: Numbered) =>
    issueOf(task).pull
      ? issueOf(task)
      : repo.issues.findLast(({ pull }) => pull?.head === `ralph/issue-${task.number}`);
  const runsOf = (path: string) => repo.runs.filter(({ workflow }) => workflow.path === path);
  return {
    issue: (task = first) => presentIssue(repo, issueOf(task)),
    pull: (task = first) => pullOf(task) && presentPull(repo, pullOf(task)),
    ledger(task = first): Json {
      const texts = [pullOf(task), ...issueOf(task).comments];
      const json = texts.map((text) => LEDGER.exec(text?.body ?? "")?.[1]).find(Boolean);
      return json && JSON.parse(json);
    },
    labels: (task = first) => issueOf(task).labels.map(({ name }) => name),
    comments: (task = first) => issueOf(task).comments.map((comment) => presentComment(repo, issueOf(task), comment)),
    changedFiles: (task = first) => filesOf(repo, pullOf(task).pull).map(({ filename }) => filename),
    commits: (task = first) => commitsOf(repo, pullOf(task).pull).map((sha) => readCommit(repo.git, sha)),
    head: (ref?: string) => resolve(repo, ref),
    bytes: (path: string, ref?: string) => readFile(repo, path, ref),
    file: (path: string, ref?: string) => readFile(repo, path, ref)?.toString(),
    /** The text of each file in an artifact, by name. */
    async artifact(id: number) {
      const zip = await yauzl.fromBufferPromise(repo.artifacts.find((one) => one.id === id).zip);
      const files = {};
      for await (const entry of zip.eachEntry())
        files[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
      return files;
    },
    workerRuns: () => runsOf(WORKER_FILE),
    ciRuns: () => runsOf(".github/workflows/ci.yml"),
    /** The control jobs that took a runner, and so cost minutes. */
    controlJobs: () =>
      runsOf(CONTROL_FILE)
        .flatMap((run) => run.jobs)
        .filter((job) => job.steps.length > 0),
    /** Who has been notified of a mention, and by whom. Nobody is of their own. */
    mentions: () =>
      repo.issues
        .flatMap(({ comments }) => comments)
        .flatMap(({ body, author: { account } }) =>
          [...body.matchAll(/(?<![\w`])@([\w-]+)/g)].flatMap(([, to]) =>
            to === account.login ? [] : { to, from: account.login },
          ),
        ),
  };
}

function describe({ controller }: Sandbox, repo: Repo) {
  const tasks = repo.issues
    .filter((issue) => !issue.pull)
    .slice(0, 5)
    .map((issue) => `#${issue.number}: ${JSON.stringify(viewOf(repo).ledger(issue))}`);
  const runs = repo.runs
    .filter(({ conclusion }) => conclusion !== "skipped")
    .slice(-8)
    .flatMap((run) => [
      `${run.workflow.name} (${run.event}): ${run.conclusion ?? run.status}`,
      ...run.jobs.flatMap((job) => job.log.slice(-12).map((line) => `    ${line.slice(29, 400)}`)),
    ]);
  const log = controller.log
    .filter((line) => line.includes(repo.fullName) || !/"level":[1-4]0/.test(line))
    .slice(-20)
    .map((line) => line.slice(0, 800));
  return ["Ledgers:", ...tasks, "Runs:", ...runs, "The App's log:", ...log].join("\n");
}

/** A new repository on a sandbox. Many can share one, each with an installation of its own, so scenarios can run at once. */
export function aRepositoryWithRalph(sandbox: Sandbox, options: WorldOptions = {}) {
  const { hub, actors } = sandbox;
  const { agent: builder = "echo done > done.txt; complete", reviewer, planner, settings, files, ...rest } = options;
  const id = hub.nextId();
  const agent = scriptedAgent(join(hub.dir, "agents", String(id)), { builder, reviewer, planner });
  const repo = sandbox.addRepository({
    name: "widget",
    owner: `acme-${id}`,
    ...rest,
    files: {
      ...(!rest.from && { "README.md": "# Widget\n" }),
      ".github/ralph.yml": settingsFile(settings, agent.command),
      ...files,
    },
  });
  const view = viewOf(repo);
  const requests = () =>
    sandbox.requests.filter(
      ({ path, owner }) => path.startsWith(`/repos/${repo.fullName}/`) || owner === repo.owner.login,
    );
  const deliveries = () => sandbox.webhooks.deliveries.filter(({ event }) => event.repo === repo);

  /** Waits until the condition gives something, and gives that. */
  async function until<T>(condition: () => T | Promise<T>, what = String(condition), patienceMs = PATIENCE_MS) {
    for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(25)) {
      const value = await condition();
      if (value) return value;
    }
    throw new Error(`Gave up waiting for ${what}\n${describe(sandbox, repo)}`);
  }

  return {
    ...view,

    sandbox,
    repo,
    quirks: repo.quirks,
    until,
    requests,
    deliveries,
    agentRuns: agent.runs,
    release: agent.release,

    admin: personIn(repo, actors.admin),
    maintainer: personIn(repo, actors.write),
    triager: personIn(repo, actors.triage),
    reader: personIn(repo, actors.read),
    ciService: personIn(repo, actors.ci),
    dependabot: personIn(
      repo,
      hub.grant({
        ...actors.ci,
        account: hub.account("dependabot[bot]", "Bot"),
        permissions: hub.apps.ralph.permissions,
      }),
    ),
    describe: () => describe(sandbox, repo),
    /** Without a server, on a clock that skips: lets time pass and the crons fire, until the condition holds. */
    passesTime: (ms: number, until?: () => unknown) => passTime(sandbox, repo, ms, until),
    firesCron: () => sandbox.runner.fireSchedules(repo),

    /** Waits for a task's status, and for its label to say so too. Gives the ledger. */
    async reaches(status: string, task: Numbered = { number: 1 }, patienceMs = PATIENCE_MS) {
      const states = () =>
        view
          .labels(task)
          .filter((name) => /^ralph:(running|waiting|blocked|ready)$/.test(name))
          .join();
      const label = status === "merged" || status === "stopped" ? "" : `ralph:${status}`;
      await until(
        () => view.ledger(task)?.status === status && states() === label,
        `#${task.number} to be ${status}`,
        patienceMs,
      );
      return view.ledger(task);
    },

    /** Waits until no run is active, no webhook is on its way, and nothing has changed or been asked for a moment. */
    async settles(quietMs = 500) {
      const busy = () =>
        repo.runs.some(({ status }) => status !== "completed") ||
        deliveries().some(({ status }) => status === undefined);
      const lastCall = () => requests().findLast(({ status }) => status !== 304)?.time ?? 0;
      await until(
        () => !busy() && hub.now() - repo.changedAt > quietMs && Date.now() - lastCall() > quietMs,
        "things to settle",
      );
    },
  };
}
