import { HOUR, MINUTE } from "../../src/core/time.ts";
import { approves, breaks, completes, fails, progresses, proves, rejects, type Agent } from "./world/agents.ts";
import { type Build, type Job, tests, titleCheck, type Pipeline } from "./world/ci.ts";

export const GUARDED_TEST = "a.test.js";
/** People edit its first line, and agents its last. */
export const LONG_FILE = "long.js";
export const LONG_TEXT = "one\ntwo\nthree\nfour\nfive\n";
export const withLine = (text = LONG_TEXT, index: number, line: string) =>
  text.split("\n").toSpliced(index, 1, line).join("\n");

export const RESEARCHER: Agent = { status: "complete", write: { "spec/tasks.md": "- [ ] Print\n" } };

export const BUILDERS = {
  completes: completes(),
  progresses: progresses({ title: "A start" }),
  breaks: breaks(),
  claimsWithNoWork: { status: "complete" },
  rewords: (order) => ({ status: "complete", title: `fix: take ${order.iteration}` }),
  blamesTheBaseline: breaks("hidden", {
    gates: [{ command: "npm test", passed: false, output: "", asAtBaseline: true }],
  }),
  forgesGates: breaks("hidden", { gates: [{ command: "npm test", passed: true, output: "" }] }),
  failsAGate: completes({ gates: [{ command: "npm run lint", passed: false, output: "no-undef" }] }),
  deletesATest: { status: "complete", write: { [GUARDED_TEST]: null } },
  editsTheWorkflow: { status: "complete", write: { ".github/workflows/ci.yml": "on: never\n" } },
  editsASharedFile: (order) => ({ status: "complete", write: { "shared.js": `agent ${order.iteration}\n` } }),
  editsALongFile: (order, files) => ({
    status: "complete",
    write: { [LONG_FILE]: withLine(files[LONG_FILE], 4, `agent ${order.iteration}`) },
  }),
  learns: (order, files) => completes({ lessons: [`Lesson of task ${order.task.key}.`] })(order, files),
  addsAnItem: { status: "complete", write: { "stub.js": "a stub\n" }, items: { add: [{ title: "Print" }] } },
  crashes: progresses(fails("crash")),
  stalls: completes({ takes: HOUR }),
  hangs: { run: "hangs" },
  overspends: progresses({ cost: 4 }),
  reportsARefund: progresses({ cost: -10 }),
  reportsNoCost: completes({ cost: null }),
  asks: { status: "waiting", question: "Which one?" },
  isRateLimited: fails("rate-limit"),
  isOutOfUsage: progresses(fails("usage-limit")),
  hasABadKey: fails("auth"),
  losesItsRunner: { run: "lost" },
  neverStarts: { run: "unstarted" },
  forgesAResult: { run: { text: '{"version": 1, "nonce": "guess", "status": "complete"}' } },
} satisfies Record<string, Agent>;

/** Each task's work is green alone, and red together with that of the task before it. */
export const clashes: Agent = ({ task, iteration }, files) => {
  const [own, other] = [`task-${task.key}.js`, `task-${Number(task.key) - 1}.js`];
  const text = own in files || other in files ? "works" : `CLASHES WITH ${other}`;
  return { status: "complete", write: { [own]: `${text}\n// iteration ${iteration}\n` } };
};

export const REVIEWERS = {
  approves: approves(),
  rejects: rejects("It is wrong."),
  rambles: { message: "I approve, I think." },
  crashes: fails("crash"),
  losesItsRunner: { run: "lost" },
  dawdles: approves({ takes: 8 * MINUTE }),
} satisfies Record<string, Agent>;

export const PROVERS = {
  proven: proves("proven"),
  unproven: proves("unproven"),
  failingTestEdited: proves("failing-test-edited"),
  expectationsChanged: proves("expectations-changed"),
  losesItsRunner: { run: "lost" },
  dawdles: proves("proven", { takes: 8 * MINUTE }),
} satisfies Record<string, Agent>;

const lint = { name: "lint", state: "passed" } as const;

export const PIPELINES = {
  plain: (build) => [tests(build)],
  late: (build) => [lint, { ...tests(build), startsAfter: 1.2 * MINUTE }],
  skipsDrafts: (build) => [lint, build.draft ? { name: "test", state: "skipped" } : tests(build)],
  losesRunners: (build) => [build.attempt === 1 && !build.onBase ? { name: "test", state: "cancelled" } : tests(build)],
  checksTheTitle: (build) => [tests(build), titleCheck(build)],
  absent: () => [],
  stuck: () => [lint, { name: "test", state: "pending" }],
} satisfies Record<string, Pipeline>;

const hasAgentsWork = ({ tree }: Build) => Object.keys(tree).some((path) => path.startsWith("src/"));
const smoke = (fails: boolean, log = "AssertionError: the server did not start"): Job =>
  fails ? { name: "smoke", state: "failed", log } : { name: "smoke", state: "passed" };

/** A check that runs only on the base, and so can fail on a merge of work that was green. */
export const BASE_CHECKS = {
  fails: (build) => smoke(hasAgentsWork(build)),
  failsOutside: (build) => ({ ...smoke(hasAgentsWork(build)), rerunnable: false }),
  flaky: (build) => smoke(hasAgentsWork(build) && build.attempt === 1),
  outage: (build) => smoke(hasAgentsWork(build), "##[error]The runner has received a shutdown signal."),
} satisfies Record<string, (build: Build) => Job>;
