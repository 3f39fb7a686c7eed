import type { Nodes } from "mdast";
import { endOf, startOf } from "../../text/markdown/nodes.ts";
import { visibleText } from "../../text/visible.ts";
import type { Problem } from "../entry.ts";
import { innerText, parseBlocks } from "./blocks.ts";

const POINTER = /^[ \t]*[*_]{0,2}tasks[*_]{0,2}:[*_]{0,2}[ \t]*(\S.{0,500})$/gim;
const HEADING = /^[^\p{L}\d]{0,9}(?:tasks|task ?list)(?: \(.{0,40}\))?[^\p{L}\d]{0,9}$/iu;

/** Where a task's text says that its items are. */
interface ListSource {
  /** What follows each `Tasks:`. */
  pointers: string[];
  /** What stands under the "Tasks" headings. */
  checklist: string;
}

export function listSourceIn(taskText: string): ListSource | Problem {
  if (!/task/i.test(taskText)) return { pointers: [], checklist: "" };
  const parsed = parseBlocks(visibleText(taskText));
  if ("problem" in parsed) return parsed;
  const { source, root } = parsed;
  const lines = root.children.flatMap((node) =>
    node.type === "paragraph" ? source.slice(startOf(node), endOf(node)) : [],
  );
  const pointers = [...lines.join("\n").matchAll(POINTER)].map(([, value = ""]) => unwrapped(value.trim()));

  const sections: Nodes[][] = [];
  let depth = 0;
  for (const node of root.children) {
    if (node.type === "heading" && (depth === 0 || node.depth <= depth)) {
      depth = HEADING.test(innerText(node, source)) ? node.depth : 0;
      sections.push([]);
    }
    if (depth > 0) sections.at(-1)?.push(node);
  }
  const texts = sections.flatMap(([first, ...rest]) =>
    first ? source.slice(startOf(first), endOf(rest.at(-1) ?? first)) : [],
  );
  return { pointers, checklist: texts.join("\n\n") };
}

/** A path may be written as code, in quotes, as a link, or with Windows' separators. */
function unwrapped(value: string): string {
  const inner = /^\[[^\]]*\]\(([^)]+)\)\.?$/.exec(value) ?? /^[`"']([^`"']+)[`"']\.?$/.exec(value);
  return (inner?.[1] ?? value.replace(/(?<=\w)\.$/, "")).replace(/\\(?=_)/g, "").replaceAll("\\", "/");
}
