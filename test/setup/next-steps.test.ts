import { expect, test } from "vitest";
import { pushedFiles } from "../../src/setup/files/pushed.ts";
import { nextSteps } from "../../src/setup/next-steps.ts";
import { PROJECTS } from "../fixtures/setup/projects.ts";
import { aFolder } from "./checkout.ts";

const PUSH = /^git add/;

async function aPushedSetup(options = {}) {
  const folder = aFolder(PROJECTS.go);
  await folder.setUp(options);
  folder.git("init", "--quiet");
  folder.git("add", "--all");
  folder.git("commit", "--quiet", "--message=Add Ralph");
  folder.git("update-ref", "refs/remotes/origin/main", "HEAD");
  /** The commands that another run lists, in a repository with these secrets. */
  async function commands(secrets?: string[], flags = {}) {
    const result = await folder.setUp(flags);
    const pushed = await pushedFiles(
      folder.dir,
      result.files.map(({ name }) => name),
    );
    const names = secrets && { secrets: new Set(secrets), variables: new Set<string>() };
    return nextSteps(result, { labelled: true, pushed, names }).map(([sentence, command]) => command ?? sentence);
  }
  return { folder, commands };
}

test("a second run lists only what is still to do", async () => {
  const { commands } = await aPushedSetup();
  const all = ["CLAUDE_CODE_OAUTH_TOKEN", "RALPH_TOKEN"];

  expect(await commands(all)).toEqual([]);
  expect(await commands(["RALPH_TOKEN"])).toEqual(["gh secret set ANTHROPIC_API_KEY"]);
  expect(await commands(["ANTHROPIC_API_KEY"])).toEqual(["ralph setup --register-app"]);
  expect(await commands(all, { agent: "kiro" })).toEqual(["gh secret set KIRO_API_KEY", expect.stringMatching(PUSH)]);
});

test("what cannot be checked is listed until the files are on the default branch", async () => {
  const { folder, commands } = await aPushedSetup({ mode: "app" });
  expect(await commands()).toEqual([]);

  folder.git("update-ref", "-d", "refs/remotes/origin/main");
  expect((await commands()).join()).toMatch(/ANTHROPIC_API_KEY.*--register-app.*git add.*Label an issue/);
});
