import { execa } from "execa";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { clientFor } from "./client.ts";
import { GIT_ENV } from "./git/store.ts";

test("npm run sandbox serves copies of repositories, carries a task through, and ends on SIGTERM", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "ralph-served-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const shell = (script) => execa("sh", ["-ec", script], { cwd, env: GIT_ENV, extendEnv: false });
  await shell(`for name in one two; do git init -q -b trunk $name; mkdir $name/.github
    echo '{ agent: { command: "touch done; echo complete > $RALPH_DIR/status.txt" }, review: { when: never }, ci: { settle: 0s } }' > $name/.github/ralph.yml
    git -C $name add .; git -C $name -c user.name=A -c user.email=a@example.com commit -qm Start; done`);
  const flags = ["--repo", join(cwd, "one"), "--repo", join(cwd, "two"), "--ci", "true"];
  const served = execa("npm", ["run", "--silent", "sandbox", "--", ...flags], { reject: false });
  onTestFinished(() => void served.kill());
  const [line] = await once(createInterface({ input: served.stdout }), "line");
  const { api, repo, git, tokens, appEnv } = JSON.parse(line);
  const { ask } = clientFor(api, repo, tokens.write);

  expect([repo, Object.keys(tokens), appEnv.GHE_PROTOCOL]).toEqual([
    "acme/one",
    ["admin", "write", "triage", "read", "ci"],
    "http",
  ]);
  expect(await ask("GET /repos/acme/two")).toMatchObject({ default_branch: "trunk" });
  await ask("POST ~/issues", { title: "Make it done", labels: ["ralph"] });
  await expect
    .poll(async () => (await ask("GET ~/pulls"))[0]?.body, { timeout: 90_000, interval: 200 })
    .toContain('"status":"ready"');
  expect((await shell(`git clone -q -b ralph/issue-1 ${git} copy; ls copy`)).stdout).toBe("done");
  expect(await ask("GET /_sandbox/requests")).toContainEqual(
    expect.objectContaining({ method: "POST", path: "/repos/acme/one/pulls", status: 201 }),
  );

  served.kill("SIGTERM");
  expect((await served).stdout).toBe(line);
  await expect(fetch(api)).rejects.toThrow();
});
