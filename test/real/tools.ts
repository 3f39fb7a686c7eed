import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

const TOOLS = process.env.RALPH_TOOLS;
const isIsolated = Object.values(networkInterfaces()).every((addresses) =>
  addresses?.every(({ internal }) => internal),
);
if (!TOOLS || !isIsolated)
  throw new Error("Run these tests with `npm run test:real`, which cuts them off from the network.");

export const NPM_TOOLS = join(TOOLS, "npm", "node_modules");
/** act, actionlint, zizmor, Node 24, and ripgrep, which OpenCode would otherwise download. */
export const CONDA_BIN = join(TOOLS, "conda", "bin");
/** The pinned agents come first, so that a developer's own are never run. */
export const AGENT_PATH = [join(NPM_TOOLS, ".bin"), dirname(process.execPath), CONDA_BIN, "/usr/bin", "/bin"].join(":");

export function aFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ralph-real-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
