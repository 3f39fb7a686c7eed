import { execFileSync, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

/** Another build can be named, to see a test fail on it. */
const CLI = process.env.RALPH_TEST_CLI ?? join(import.meta.dirname, "../../dist/cli.js");

/** For agent scripts: says that the work is complete. */
export const DONE = 'echo complete > "$RALPH_DIR/status.txt"';

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });

export function isAlive(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}

/** A repository with one commit, its own home folder, and a folder (`outside`) where scripts leave evidence. */
export function aProject(files = {}, { commit = true, name = "project", env: more = {} } = {}) {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "ralph-local-")));
  const dir = join(outside, name);
  const env = { PATH: process.env.PATH, HOME: outside, GIT_CONFIG_NOSYSTEM: "1", ...more };
  const children = [];
  onTestFinished(async () => {
    for (const { child } of children) child.kill("SIGTERM");
    await Promise.all(children.map(({ ended }) => ended));
    rmSync(outside, { recursive: true, force: true });
  });

  const project = {
    dir,
    outside,
    env,
    cli: CLI,
    git: (...args) => execFileSync("git", args, { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trimEnd(),
    /** Runs shell text in the project, as its user. */
    sh: (script) => execFileSync("sh", ["-ec", script], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trimEnd(),
    has: (path) => existsSync(join(dir, path)),
    read: (path) => readFileSync(join(dir, path), "utf8"),
    write(path, text) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    },
    state: (file) => project.read(`.wiggum/ralph/${file}`),
    seen: (file) => (existsSync(join(outside, file)) ? readFileSync(join(outside, file), "utf8") : ""),
    /** Each run of the agent, as `<role> <iteration>`. */
    runs: () => project.seen("runs").split("\n").filter(Boolean),
    /** The iteration of each of Ralph's commits, oldest first. */
    iterations: (ref = "HEAD") =>
      [...project.git("log", "--reverse", "--format=%B", ref).matchAll(/^Ralph-Iteration: (\d+)$/gm)].map(
        ([, k]) => +k,
      ),
    /** How many clones and linked worktrees are left. */
    worktrees: () =>
      project.git("worktree", "list").split("\n").length - 1 + readdirSync(join(outside, ".local/state/ralph")).length,

    /** Flags for an agent that runs `script`, with `$OUT` for the outside folder and `$N` for the iteration. */
    agent(script) {
      const record = `OUT='${outside}'; N=$RALPH_ITERATION; cat > "$OUT/prompt-$N"; echo "$RALPH_ROLE $N" >> "$OUT/runs"`;
      writeFileSync(join(outside, "agent.sh"), `${record}\n${script}\n`);
      return ["--agent-command", `sh '${outside}/agent.sh'`];
    },
    start(...args) {
      const child = spawn(process.execPath, [project.cli, ...args], { cwd: dir, env, detached: true });
      const output = { stdout: "", stderr: "" };
      for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
      const ended = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output })));
      // A terminal signals the whole process group.
      const running = { child, output, ended, signal: (signal) => (process.kill(-child.pid, signal), ended) };
      children.push(running);
      return running;
    },
    ralph: (...args) => project.start(...args).ended,
    /** Runs a task whose agent runs `script` and says complete, judged by these gates and no reviewer. */
    run: (script, ...gates) =>
      project.ralph(
        "run",
        "Do it",
        ...project.agent(`${script}\n${DONE}`),
        ...gates.flatMap(judgedBy),
        "--max-attempts=1",
      ),
    /** The exit code, with the fields of the outcome. */
    async json(...args) {
      const { code, stdout, stderr } = await project.ralph(...args, "--json");
      if (!stdout) throw new Error(`ralph exited ${code}: ${stderr}`);
      return { code, ...JSON.parse(stdout) };
    },
  };

  mkdirSync(dir);
  writeFileSync(join(outside, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  project.git("init", "--quiet", "--initial-branch=main");
  if (commit) {
    for (const [path, text] of Object.entries({ "README.md": "A project.\n", ...files })) project.write(path, text);
    project.git("add", "--all");
    project.git("commit", "--quiet", "--message=Begin");
  }
  return project;
}

/** The flags of a task that is judged by one command and no reviewer. */
export const judgedBy = (command) => ["--verify", command, "--review", "never"];

/** Matches an exit code. Unlike a bare number, it shows the output when it fails. */
export const exit = (code, words = "") => ({
  code,
  stdout: expect.stringContaining(words),
  stderr: expect.any(String),
});
