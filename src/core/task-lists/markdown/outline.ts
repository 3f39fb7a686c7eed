import type { Nodes, Paragraph } from "mdast";
import { endOf, startOf } from "../../text/markdown/nodes.ts";
import type { Mark, Problem, Section } from "../entry.ts";
import { splitLabel } from "../labels.ts";
import { innerText, parseBlocks } from "./blocks.ts";

/** What may stand between the brackets of a box. Anything but a tick is open. */
export const BOX = String.raw`\[( {0,3}| ?[xX✓✔✅]\ufe0f? ?|[-~/>!?.])\](?![(:])`;
const OPENING_BOX = new RegExp(String.raw`^${BOX}(\\?\*(?=\s))?`);
const STRAY_BULLET = /^[ \t]*(?:[-+*•–]|\d{1,9}[.)])[ \t]*(?=\[)/;
const CRITERIA =
  /^[\W_]{0,9}(?:acceptance(?: criteria)?|success criteria|criteria|definition of done|done when)[\W_]*$/i;
/** A heading or a line above what must hold before the work starts. "Install the prerequisites" is work. */
export const PREREQUISITES =
  /^[^a-z]{0,9}(?:pre-?(?:req(?:uisite)?|condition)s?|assumptions|definition of ready|before (?:you |we )?(?:start|begin)\w{0,4})(?: (?:and|&) (?:assumptions|dependencies|requirements)| for .{1,60}| checks?| met)?(?: \(.{0,80}\))?[^a-z]{0,9}$/i;

export interface Box {
  mark: Mark;
  optional: boolean;
  /** Where its list item starts and ends, and where its words start. */
  start: number;
  end: number;
  from: number;
  /** Its first paragraph, after the box. */
  text: string;
  children: Box[];
  /** It stands under "Acceptance criteria" inside a task. */
  criterion: boolean;
}

/** A heading and what follows it, up to the next heading of any depth. */
export interface Part {
  /** Ends with its own heading; empty before the first one. */
  sections: Section[];
  /** Where the heading's words start, where the heading ends, and where the part ends. */
  from: number;
  body: number;
  end: number;
  boxes: Box[];
  code: string[];
}

export interface Outline {
  source: string;
  parts: Part[];
}

/** The headings and boxes of a Markdown text. Code, quotes and comments hold neither. */
export function outlineOf(text: string): Outline | Problem {
  const parsed = parseBlocks(text);
  if ("problem" in parsed) return parsed;
  const { source, root } = parsed;
  let part: Part = { sections: [], from: 0, body: 0, end: 0, boxes: [], code: [] };
  const parts = [part];
  for (const [index, node] of root.children.entries()) {
    if (node.type === "heading") {
      const above = part.sections.filter(({ depth }) => depth < node.depth);
      const sections = [...above, { title: innerText(node, source), depth: node.depth, note: "" }];
      part = { sections, from: startOf(node.children[0] ?? node), body: endOf(node), end: 0, boxes: [], code: [] };
      parts.push(part);
    }
    if (node.type === "code") part.code.push(node.value);
    part.boxes.push(...withoutPrerequisites(boxesIn(node, source, false), root.children[index - 1], source));
    part.end = endOf(node);
  }
  for (const { sections, body, boxes, end } of parts) {
    const own = sections.at(-1);
    if (own) own.note = source.slice(body, boxes[0]?.start ?? end);
  }
  return { source, parts };
}

/** The box with which a text opens, if it does. */
export function boxAt(text: string, at: number): Pick<Box, "mark" | "optional" | "from"> | undefined {
  const [whole, inside = "", star] = OPENING_BOX.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const mark = { start: at + 1, end: at + 1 + inside.length, ticked: /[x✓✔✅]/i.test(inside), on: "x", off: " " };
  return { mark, optional: star !== undefined, from: at + whole.length };
}

export const withDescendants = (boxes: Box[]): Box[] => boxes.flatMap((box) => [box, ...withDescendants(box.children)]);

function boxesIn(node: Nodes, source: string, criterion: boolean): Box[] {
  if (node.type === "paragraph") return strayBoxes(node, source, criterion);
  if (node.type === "list") return node.children.flatMap((item) => boxesIn(item, source, criterion));
  if (node.type !== "listItem") return [];

  let underCriteria = criterion;
  const children = node.children.flatMap((child, index) => {
    if (child.type === "paragraph") underCriteria = criterion || CRITERIA.test(lastLine(innerText(child, source)));
    return withoutPrerequisites(boxesIn(child, source, underCriteria), node.children[index - 1], source);
  });
  const [first] = node.children;
  // A rule right under an item turns its line into a heading.
  if (first?.type !== "paragraph" && first?.type !== "heading") return children;
  const lead = first.children[0] ?? first;
  const words = innerText(first, source).slice(0, (children[0]?.start ?? Infinity) - startOf(lead));
  const box = boxAt(words, startOf(lead));
  if (!box) return children;
  const text = words.slice(box.from - startOf(lead));
  return [{ ...box, start: startOf(node), end: endOf(node), text, children, criterion }];
}

export const hasLabel = ({ text }: Box): boolean => splitLabel(text.trim()).label !== undefined;

/** Boxes under a line such as `**Prerequisites:**` stay in the text, but are no tasks. */
function withoutPrerequisites(boxes: Box[], above: Nodes | undefined, source: string): Box[] {
  const line = above?.type === "paragraph" ? lastLine(innerText(above, source)) : "";
  return PREREQUISITES.test(line) && !OPENING_BOX.test(line) ? boxes.filter(hasLabel) : boxes;
}

/** Boxes that Markdown takes for running text, because they are indented too far or their bullet is mistyped. */
function strayBoxes(paragraph: Paragraph, source: string, criterion: boolean): Box[] {
  const text = source.slice(startOf(paragraph), endOf(paragraph));
  const shown = text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => " ".repeat(comment.length));
  return [...shown.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const bullet = STRAY_BULLET.exec(line)?.[0].length;
    if (bullet === undefined) return [];
    const start = startOf(paragraph) + index;
    const end = start + line.length;
    const box = boxAt(line.slice(bullet), start + bullet);
    return box ? [{ ...box, start, end, text: source.slice(box.from, end), children: [], criterion }] : [];
  });
}

const lastLine = (text: string): string => text.slice(text.lastIndexOf("\n") + 1).trim();
