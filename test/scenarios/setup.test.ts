import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { SETTINGS_FILE } from "../../src/core/settings/settings.ts";
import { PROJECT } from "../sandbox/project.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { aFolder } from "../setup/checkout.ts";

test("a variable that `ralph setup` takes from CI reaches the gates and the agent", async () => {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.close());
  const folder = aFolder({});
  const seen = join(aFolder({}).dir, "seen");
  cpSync(join(PROJECT, "test/fixtures/setup/samples/service"), folder.dir, { recursive: true });
  folder.write("db.test.js", `require("fs").writeFileSync("${seen}", process.env.DATABASE_URL);`);
  folder.git("init", "--quiet", "--initial-branch=main");
  const agent = 'echo "$DATABASE_URL" > url.txt; echo "<promise>COMPLETE</promise>"';
  await execa({ cwd: folder.dir, extendEnv: false, env: { PATH: process.env.PATH } })(process.execPath, [
    ...[join(PROJECT, "dist/cli.js"), "setup", "--yes", "--mode", "app", "--agent-command", agent],
  ]);
  folder.git("add", "--all");
  folder.git("commit", "--quiet", "--message=Add Ralph");
  const settings = `${folder.read(SETTINGS_FILE)}ci: { settle: 0s }\nreview: { when: never }\n`;
  const world = aRepositoryWithRalph(sandbox, { from: folder.dir, ralph: false, settings, ci: "true" });

  await world.maintainer.opensIssue("Say where the database is", { labels: ["ralph"] });

  expect(await world.reaches("ready")).toMatchObject({ attempt: 1, iteration: 1 });
  const url = "postgres://postgres:pond@localhost/postgres";
  expect([readFileSync(seen, "utf8"), world.file("url.txt", "ralph/issue-1").trim()]).toEqual([url, url]);
});
