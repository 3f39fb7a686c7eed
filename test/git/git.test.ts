import { tmpdir } from "node:os";
import { afterEach, expect, test, vi } from "vitest";
import { askGit, git, gitBytes, GitError } from "../../src/git/git.ts";

afterEach(() => vi.unstubAllEnvs());

const alias = (script, options = {}) => gitBytes(tmpdir(), ["it"], { config: [`alias.it=!${script}`], ...options });

test("bytes go in and come out as they are, and text loses its last newline", async () => {
  const input = Buffer.from([0, 255, 13, 10]);
  expect(await alias("cat", { input })).toEqual(input);
  expect(await git(tmpdir(), ["stripspace"], { input: "a  \n" })).toBe("a");
});

test("a failure carries git's exit code and words, and a question is answered with undefined", async () => {
  const error = await alias("echo out; echo no >&2; exit 7").catch((error) => error);
  expect(error).toBeInstanceOf(GitError);
  expect(error).toMatchObject({ message: "git it failed: no", exitCode: 7, stdout: "out\n" });
  expect(await askGit(tmpdir(), ["config", "no.such"])).toBeUndefined();
  expect(await askGit("/no/such/folder", ["version"])).toBeUndefined();
});

test("git that fails before it has read its input is reported in its own words", async () => {
  await expect(alias("echo no >&2; exit 1", { input: Buffer.alloc(2 ** 22) })).rejects.toThrow("git it failed: no");
});

test("a command that is too long to start fails like any other", async () => {
  await expect(git(tmpdir(), ["version", "X".repeat(2 ** 22)])).rejects.toThrow("git version failed: spawn E2BIG");
});

test("git that is missing is not taken for a no", async () => {
  await expect(askGit(tmpdir(), ["version"], { env: { PATH: "/none" } })).rejects.toThrow("Git is not installed");
});

test("a hook's variables do not pin git to the hook's repository", async () => {
  vi.stubEnv("GIT_INDEX_FILE", "/elsewhere");
  expect(String(await alias("echo [$GIT_INDEX_FILE]"))).toBe("[]\n");
});

test("only an interactive git shares the process group that Ctrl-C reaches", async () => {
  const groups = async (interactive) =>
    new Set(String(await alias(`ps -o pgid= -p $$,${process.pid}`, { interactive })).match(/\d+/g)).size;
  expect([await groups(false), await groups(true)]).toEqual([2, 1]);
});
