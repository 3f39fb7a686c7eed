// Tries Ralph's main job on a real project. It reverts a fix and keeps the fix's test. A scripted agent is then wrong
// once and right the next time, through `ralph run` and through the sandbox. The checkout itself is only read.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { startSandbox } from "../sandbox/sandbox.ts";
import { scriptedAgent } from "../sandbox/scripted-agent.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const USAGE = "Usage: npm run trial -- CHECKOUT FIX_COMMIT --test COMMAND [--install COMMAND] [--test-paths REGEX]";
const CLI = join(import.meta.dirname, "../../dist/cli.js");
const TASK = "Make the failing test pass";
const PATIENCE_MS = 20 * 60_000;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    test: { type: "string" },
    install: { type: "string", default: "true" },
    "test-paths": { type: "string", default: "(^|[/._-])(tests?|specs?)([/._-]|$)" },
  },
});
if (positionals.length !== 2 || !values.test) throw new Error(USAGE);
const [checkout, fix] = [resolve(positionals[0]), positionals[1]];
const folder = realpathSync(mkdtempSync(join(tmpdir(), "ralph-trial-")));
const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
  [`GIT_${role}_NAME`, "Verification"],
  [`GIT_${role}_EMAIL`, "trial@example.com"],
]);
const env = { ...process.env, ...Object.fromEntries(identity), XDG_STATE_HOME: folder };

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const git = (cwd, ...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
const shell = (cwd, script) => execFileSync("sh", ["-ec", script], { cwd, env, stdio: "pipe", maxBuffer: Infinity });
const passes = (cwd) => spawnSync("sh", ["-c", values.test], { cwd, env, stdio: "ignore" }).status === 0;

/** Shell text that readies a fresh clone. Its submodules come from the checkout's copies, so no network is needed. */
function setupCommand() {
  const urls = git(checkout, "submodule", "--quiet", "foreach", 'echo "submodule.$name.url=$PWD"').split("\n");
  const settings = ["protocol.file.allow=always", ...urls.filter(Boolean)].map((setting) => `-c ${quoted(setting)}`);
  return `git ${settings.join(" ")} submodule --quiet update --init && ${values.install}`;
}

function cloneAt(source, commit, name) {
  const dir = join(folder, name);
  git(folder, "clone", "--quiet", "--no-checkout", source, dir);
  git(dir, "checkout", "--quiet", "-B", "trial", commit);
  shell(dir, setupCommand());
  return dir;
}

/** Commits the revert, and returns the paths that it touched and the agent's script. */
function revertFix(dir) {
  const changed = git(dir, "diff", "-z", "--name-only", "--no-renames", "HEAD~", "HEAD").split("\0");
  const paths = changed.filter((path) => path && !new RegExp(values["test-paths"], "i").test(path));
  const kept = paths.filter((path) => existsSync(join(dir, path)));
  for (const path of kept) cpSync(join(dir, path), join(folder, "fixed", path));
  git(dir, "restore", "--source=HEAD~", "--staged", "--worktree", "--", ...paths);
  git(dir, "commit", "--quiet", "--no-verify", "--message=Revert the fix, and keep its test");
  const wrong = `echo >> ${quoted(kept[0])}; complete`;
  const right = `rm -f ${paths.map(quoted).join(" ")}; cp -R ${quoted(join(folder, "fixed"))}/. .; complete`;
  return { paths, script: [wrong, right] };
}

function runLocally(dir, script) {
  const { command } = scriptedAgent(join(folder, "agent"), { builder: script });
  const args = [CLI, "run", TASK, "--agent-command", command, "--verify", values.test, "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: dir, env, encoding: "utf8" });
  if (!stdout) throw new Error(stderr);
  const ledger = JSON.parse(stdout);
  return { ledger, clone: cloneAt(dir, ledger.head, "local-result") };
}

async function runOnSandbox(dir, script) {
  const sandbox = await startSandbox();
  try {
    const settings = { setup: setupCommand(), review: { when: "end" } };
    const ci = `${setupCommand()} && ${values.test}`;
    const world = aRepositoryWithRalph(sandbox, { from: dir, ci, agent: script, settings });
    await world.maintainer.opensIssue(TASK, { labels: ["ralph"] });
    await world.until(() => ["ready", "blocked"].includes(world.ledger()?.status), "the task to end", PATIENCE_MS);
    const ledger = world.ledger();
    if (!ledger.head) throw new Error(`The task ended without a commit:\n${JSON.stringify(ledger, null, 2)}`);
    return { ledger, clone: cloneAt(world.repo.git.dir, ledger.head.sha, "sandbox-result") };
  } finally {
    await sandbox.close();
  }
}

try {
  const commit = git(checkout, "rev-parse", fix);
  const dir = cloneAt(checkout, commit, "project");
  if (!passes(dir)) throw new Error("The tests fail even with the fix. Check --test and --install.");
  const { paths, script } = revertFix(dir);
  if (passes(dir)) throw new Error("The tests pass without the fix. Choose a fix that comes with a test.");

  // The sandbox goes first, since `ralph run` commits to the branch.
  for (const [host, run] of Object.entries({ sandbox: runOnSandbox, "ralph run": runLocally })) {
    const { ledger, clone } = await run(dir, script);
    const builders = ledger.history.filter(({ role }) => role === "builder");
    const facts = {
      // Not attempts: the base is red here, and CI that fails as the base does spends none.
      "done after two builders": ledger.status === "ready" && builders.length === 2,
      "same files as the fix":
        git(clone, "ls-tree", "-r", "HEAD", "--", ...paths) === git(dir, "ls-tree", "-r", commit, "--", ...paths),
      "a fresh clone passes": passes(clone),
    };
    console.log(`${host}: ${ledger.history.map(({ outcome }) => outcome).join(" > ")}`);
    for (const [fact, holds] of Object.entries(facts)) console.log(`  ${holds ? "yes" : "NO "} ${fact}`);
    if (Object.values(facts).includes(false)) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
