import { execa } from "execa";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { GIT_ENV } from "../sandbox/git/store.ts";
import { stageFor } from "./stage.ts";

const demo = (...flags) =>
  execa("npm", ["run", "--silent", "demo", "--", ...flags], { env: { FORCE_COLOR: undefined } });

test.concurrent(
  "the demo shows a task fixed, proven, explained and merged, and one blocked, within 80 columns",
  async () => {
    const { stdout } = await demo();
    const story = [
      "agent is\\sscripted",
      "attempt 1",
      "fails",
      "attempt 2",
      "cr-me",
      "passes",
      "ready",
      "what does NFD do",
      "reply: It splits",
      "merged",
      "attempt 3",
      "fails",
      "blocked",
    ];

    expect(stdout).toMatch(new RegExp(story.join("[^]*")));
    expect(stdout).toMatch(/proof +proven[^]*reviewer/);
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  },
);

test.concurrent(
  "a rehearsal leaves the user's repository alone and keeps the work as a patch",
  async ({ onTestFinished }) => {
    const cwd = mkdtempSync(join(tmpdir(), "ralph-rehearsal-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const shell = (script) => execa("sh", ["-ec", script], { cwd, env: GIT_ENV, extendEnv: false });
    await shell(`git init -q -b trunk; mkdir .github
    echo '{ agent: { command: "echo 42 > answer; echo complete > $RALPH_DIR/status.txt" }, review: { when: never } }' > .github/ralph.yml
    git add .; git -c user.name=A -c user.email=a@example.com commit -qm Start`);

    const { stdout } = await demo("--repo", cwd, "--task", "Find the answer", "--ci", "grep 42 answer");
    const [patch] = /\S+\.patch/.exec(stdout);
    onTestFinished(() => rmSync(dirname(patch), { recursive: true }));

    expect(stdout).toMatch(/ready +CI passed/);
    expect(readFileSync(patch, "utf8")).toContain("+42");
    expect((await shell("git status --short; git log --all --format=%s")).stdout).toBe("Start");
  },
);

test("flags that cannot work are refused with the fix", () => {
  expect(() => stageFor({ task: "Anything" })).toThrow("Add --agent claude");
  expect(() => stageFor({ repo: import.meta.dirname })).toThrow("not a git repository");
});
