import { MAX_PATCH } from "../guards/offered-patch.ts";
import type { Task } from "../task/task.ts";
import { codeBlock } from "../text/sanitize.ts";
import { addressed, paragraphs } from "./comments.ts";
import { explain } from "./reasons.ts";
import type { View } from "./view.ts";

export const patchText = ({ patch = [] }: Task): string => patch.map(({ diff }) => diff).join("");

/** What is shown has its mentions broken and its line ends changed, so the command carries the exact bytes. */
function offer(task: Task): string {
  const text = patchText(task);
  const base64 = btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
  return paragraphs(
    "The agent wrote this patch, and CI has not run it. Read it before you apply it.",
    codeBlock(text, 2 * MAX_PATCH, "diff"),
    "<details><summary>The command that applies it, in a checkout of the branch</summary>",
    `\`\`\`sh\necho ${base64} | base64 --decode | git apply --index\n\`\`\``,
    "</details>",
  );
}

export const patchComment = (view: View): string =>
  paragraphs(
    addressed(view, `**Please apply a patch.** ${explain(view, { kind: "patch-offered" })}`),
    offer(view.task),
  );

export const patchSection = (task: Task): string => paragraphs("**🩹 A patch for protected files**", offer(task));
