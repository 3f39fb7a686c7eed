// Input just past each limit, and ten times the usual input, in a process whose heap is capped at 512 MB.
import { execaNode } from "execa";
import { join } from "node:path";

export default async function () {
  const nodeOptions = ["--import", "tsx", "--max-old-space-size=512"];
  const { stdout } = await execaNode(join(import.meta.dirname, "limits-probe.ts"), { nodeOptions });
  return JSON.parse(stdout);
}
