import { MAX_PATCH } from "../guards/offered-patch.ts";
import type { Task } from "../task/task.ts";
import { codeBlock } from "../text/sanitize.ts";

export const patchText = ({ patch = [] }: Task): string => patch.map(({ diff }) => diff).join("");

/** What is shown has its mentions broken and its line ends changed, so the command carries the exact bytes. */
export function patchSection(task: Task): string {
  const text = patchText(task);
  if (!text) return "";
  const base64 = btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
  return [
    "**The patch for protected files.** The agent wrote it, and CI has not run it. Read it before you apply it.",
    codeBlock(text, 2 * MAX_PATCH, "diff"),
    "<details><summary>The command that applies it, in a checkout of the branch</summary>",
    `\`\`\`sh\necho ${base64} | base64 --decode | git apply --index\n\`\`\``,
    "</details>",
  ].join("\n\n");
}
