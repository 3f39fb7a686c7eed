import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { parse } from "yaml";
import { expect, onTestFinished } from "vitest";
import { NO_PROMPTS } from "../../src/cli/prompts.ts";
import type { SetupOptions } from "../../src/setup/choose.ts";
import { setUp } from "../../src/setup/set-up.ts";
import { WORKER_FILE } from "../../src/setup/workflows/common.ts";
import type { Files } from "../fixtures/setup/projects.ts";

const PACKAGE = {
  "action.yml": "name: Ralph\n",
  // As large as the real bundle, which is over the limit on a manifest.
  "dist/action.js": `// ${"code".repeat(400_000)}\n`,
  "dist/control.js": "",
  "dist/package.json": "{}",
  "dist/licenses.txt": "",
};

/** A folder with these files, which is removed after the test. */
export function aFolder(files: Files, name = "shop") {
  const parent = mkdtempSync(join(tmpdir(), "ralph-setup-"));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  const dir = join(parent, name);
  mkdirSync(dir);
  const folder = {
    dir,
    read: (path: string) => readFileSync(join(dir, path), "utf8"),
    remove: (path: string) => rmSync(join(dir, path), { recursive: true }),
    write(path: string, text: string) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    },
    edit(path: string, from: string | RegExp, to: string) {
      expect(folder.read(path)).toMatch(from);
      folder.write(
        path,
        folder.read(path).replace(from, () => to),
      );
    },
    files: (): Files =>
      Object.fromEntries(
        readdirSync(dir, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
          .map((path) => [path, folder.read(path)]),
      ),
    /** The worker's job. */
    work: () => parse(folder.read(WORKER_FILE)).jobs.work,
    git: (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@localhost", ...args], {
        cwd: dir,
        encoding: "utf8",
      }),
    setUp: (options: SetupOptions = {}, prompts = NO_PROMPTS) =>
      setUp({ dir, packageRoot: aFolder(PACKAGE).dir }, options, prompts),
  };
  for (const [path, text] of Object.entries(files)) folder.write(path, text);
  return folder;
}
export type TestFolder = ReturnType<typeof aFolder>;
