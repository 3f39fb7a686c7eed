// What `ralph run` adds to each iteration, against a bare shell loop; its memory over a long run; and what a
// large repository costs at the start and in later iterations.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CLI = join(import.meta.dirname, "../../dist/cli.js");
const AGENT = "cat > /dev/null; echo $RALPH_ITERATION > count";
const VERIFY = "test -s count";
const ROUNDS = 7;
const LONG_RUN = 1000;

const ralph = (iterations) => [
  process.execPath,
  [CLI, "run", "Count", "--agent-command", AGENT, "--verify", VERIFY, "--review=never", `--iterations=${iterations}`],
];

const bareLoop = (iterations) => [
  "sh",
  [
    "-ec",
    `for n in $(seq ${iterations}); do
      echo Count | RALPH_ITERATION=$n sh -c '${AGENT}'; git add -A; git commit -qm "Iteration $n"; sh -c '${VERIFY}'
    done`,
  ],
];

const SMALL = "echo 0 > count";
/** 50,000 committed files of 1 kB, and 500 MB of ignored packages in 25,000 files. */
const LARGE = `${SMALL}; echo node_modules/ > .gitignore
  fill() { mkdir -p $1; head -c $(($2 * $3)) /dev/urandom | split -b $3 -a 3 - $1/; }
  for n in $(seq 500); do fill src/$n 100 1000; fill node_modules/$n 50 20000; done`;

/** Gives `use` a fresh repository that `fill` has filled, as options for a process. */
async function inRepository(fill, use) {
  const home = mkdtempSync(join(tmpdir(), "ralph-bench-"));
  const options = { cwd: join(home, "project"), env: { PATH: process.env.PATH, HOME: home } };
  try {
    mkdirSync(options.cwd);
    writeFileSync(join(home, ".gitconfig"), "[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n");
    execFileSync("sh", ["-ec", `git init -qb main; ${fill}; git add -A; git commit -qm Begin`], options);
    return await use(options);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Runs a command, and checks that it made its commits. Returns milliseconds. */
async function timeIn(options, [command, args], commits, watch = () => {}) {
  const count = () => Number(execFileSync("git", ["rev-list", "--count", "HEAD"], options));
  const [before, began] = [count(), performance.now()];
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "ignore"] });
  child.stdout.on("data", (text) => watch(String(text), child.pid));
  const [code] = await once(child, "close");
  const ms = performance.now() - began;
  const made = count() - before;
  if (code !== 0 || made !== commits) throw new Error(`${command} exited ${code} after ${made} commits.`);
  return ms;
}

const timed = (...run) => inRepository(SMALL, (options) => timeIn(options, ...run));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function overhead() {
  const [own, bare] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await timed(bareLoop(20), 20));
    own.push(await timed(ralph(20), 20));
  }
  const ratio = median(own) / median(bare);
  return {
    figure: `20 iterations with an instant agent, start-up included (median of ${ROUNDS})`,
    value: `${Math.round(median(own))} ms`,
    baseline: `${Math.round(median(bare))} ms for a shell loop that runs the agent, commits and verifies`,
    ratio: ratio.toFixed(1),
    target: "at most 15",
    met: ratio <= 15,
  };
}

async function memory() {
  const megabytes = [];
  await timed(ralph(LONG_RUN), LONG_RUN, (text, pid) => {
    const [, iteration] = /^#(\d+0) /m.exec(text) ?? [];
    if (iteration && Number(iteration) < LONG_RUN) {
      megabytes[iteration / 10] = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
    }
  });
  const [early, late] = [megabytes.slice(20, 40), megabytes.slice(80)].map((some) => median(some.filter(Boolean)));
  return {
    figure: "resident memory in iterations 800 to 1,000 (median)",
    value: `${Math.round(late)} MB`,
    baseline: `${Math.round(early)} MB in iterations 200 to 400`,
    ratio: (late / early).toFixed(2),
    target: "at most 1.15",
    met: late / early <= 1.15,
  };
}

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

async function largeRepository(options) {
  execFileSync("sh", ["-ec", "git gc -q; sync"], options);
  const copy = await timeIn(options, ["sh", ["-ec", "git clone -q . ../copy; cp -a node_modules ../copy"]], 0);
  const verdicts = [];
  const began = performance.now();
  await timeIn(options, ralph(9), 9, (text) => /^ +passed /m.test(text) && verdicts.push(performance.now()));
  const first = verdicts[0] - began;
  const later = median(verdicts.slice(1).map((time, at) => time - verdicts[at]));
  const baseline = `${seconds(copy)} for git clone and cp -a`;
  return [
    ["from the start to the first verdict, with a clone each for the agent and the gates", first, 4],
    ["each later iteration (median of 8)", later, 0.5],
  ].map(([what, ms, limit]) => ({
    figure: `50,000 files and 500 MB of packages: ${what}`,
    value: seconds(ms),
    baseline,
    ratio: (ms / copy).toFixed(2),
    target: `at most ${limit}`,
    met: ms / copy <= limit,
  }));
}

export default async () => [await overhead(), await memory(), ...(await inRepository(LARGE, largeRepository))];
