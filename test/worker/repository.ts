import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Order } from "../../src/core/formats/order.ts";
import { Result } from "../../src/core/formats/result.ts";
import { GIT_IDENTITY } from "../../src/worker/environment.ts";
import type { WorkOptions } from "../../src/worker/options.ts";
import { work } from "../../src/worker/work.ts";
import { anOrder } from "./orders.ts";

/** A repository with one commit, and a worker to set on it. Its PATH holds no agent but those that a test puts there. */
export function aRepository(files: Record<string, string> = { "a.txt": "one\n" }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ralph-worker-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [dir, bin] = [join(root, "repo"), join(root, "bin")];
  const write = (path: string, text: string, mode?: number) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
  };
  for (const [path, text] of Object.entries(files)) write(join(dir, path), text);
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: root };
  const sh = (script: string) =>
    execFileSync("/bin/sh", ["-ec", script], {
      cwd: dir,
      env: { ...env, ...GIT_IDENTITY },
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const commit = sh("git init -q -b main --template=; git add -A; git commit -qm start; git rev-parse HEAD");
  const logged: string[] = [];
  const options = (more: Partial<WorkOptions> = {}): WorkOptions => ({
    dir,
    log: (text) => logged.push(text),
    ...more,
    env: { ...env, ...more.env },
  });
  const order = (script: string, more: Partial<Order> = {}) => anOrder(commit, script, more);
  return {
    root,
    dir,
    commit,
    sh,
    order,
    options,
    log: () => logged.join(""),
    /** A file in the agent's HOME, where scripts leave what they saw. */
    seen: (name: string) => readFileSync(join(root, name), "utf8"),
    program: (name: string, script: string) => write(join(bin, name), `#!/bin/sh\n${script}\n`, 0o755),
    /** As the controller would read it. */
    run: async (script: string, more?: Partial<Order>, host?: Partial<WorkOptions>) =>
      Result.parse(JSON.parse(JSON.stringify(await work(order(script, more), options(host))))),
  };
}

/** Each changed path with its text, or null when it is deleted. */
export const filesOf = ({ changes }: Result) =>
  Object.fromEntries(
    changes.map((change) => [
      change.path,
      "content" in change ? Buffer.from(change.content, "base64").toString() : null,
    ]),
  );

export function isRunning(pid: string): boolean {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).trim().startsWith("Z");
  } catch {
    return false;
  }
}
