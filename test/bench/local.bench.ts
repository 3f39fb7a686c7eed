// What `ralph run` adds to each iteration, against a bare shell loop; and its memory over a long run.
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

/** Runs a command in a fresh repository, and checks that it made its commits. Returns milliseconds. */
async function timed([command, args], commits, watch = () => {}) {
  const home = mkdtempSync(join(tmpdir(), "ralph-bench-"));
  const options = { cwd: join(home, "project"), env: { PATH: process.env.PATH, HOME: home } };
  try {
    mkdirSync(options.cwd);
    writeFileSync(join(home, ".gitconfig"), "[user]\nname = Bench\nemail = bench@example.com\n");
    execFileSync("sh", ["-ec", "git init -qb main; echo 0 > count; git add -A; git commit -qm Begin"], options);
    const began = performance.now();
    const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "ignore"] });
    child.stdout.on("data", (text) => watch(String(text), child.pid));
    const [code] = await once(child, "close");
    const ms = performance.now() - began;
    const made = Number(execFileSync("git", ["rev-list", "--count", "HEAD"], options)) - 1;
    if (code !== 0 || made !== commits) throw new Error(`${command} exited ${code} after ${made} commits.`);
    return ms;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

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
    target: "at most 5",
    met: ratio <= 5,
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

export default async () => [await overhead(), await memory()];
