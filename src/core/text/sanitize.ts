import { withoutEscapes, withoutInvisibles, withPlainNewlines } from "./characters.ts";

/** A zero-width space inside a trigger leaves it readable to people and meaningless to GitHub, in code as in prose. */
const BREAK = "\u200b";

/** Each pattern matches the start of something that GitHub, CI or Ralph would act on. The break goes after the match. */
const TRIGGERS = [
  /<(?=!--)|--(?=!?>)/g,
  /ralph(?=:[a-z]|-[a-z-]{1,40}[ \t]{0,8}:)/gi,
  /^(?:[^\S\n]|>)*\/(?=ralph)/gim,
  /(?<![a-z\d])@(?=[\w\\&*[<-])/gi,
  /(?<![a-z\d])[cfr](?=(?:lose[sd]?|ix(?:e[sd])?|esolve[sd]?)(?![a-z\d])[^a-z\d]*?(?:issues?\s+)?(?:#\d|gh-\d|[a-z\d][\w.-]{0,99}(?:\/[\w.-]{1,100})?\\?#\d|(?:https?:\/\/|www\.|github\.com)\S{0,300}?\/(?:issues|pull)\/\d))/gi,
  /\[(?=\s*(?:(?:skip|no)[\s_-]*(?:ci|actions)|(?:ci|actions)[\s_-]*skip|(?:skip [a-z]{1,20}|[a-z]{1,20} skip)\]))/gi,
  /skip(?=-checks)|\*NO(?=_CI)/gi,
  /^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)/gm,
];

/** HTML, entities (which can spell any trigger), images (which load unasked) and link definitions (which are hidden). */
const MARKUP = [/<(?=[a-z/!?])(?!https?:\/\/)/gi, /&(?=#|\w{1,32};)/g, /!(?=\[)/g, /\](?=:)/g];

const TRAILER = /^[ \t]*(?:[a-z\d]+(?:-[a-z\d]+)+|cc)(?=[ \t]*:)/gim;
const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,})/;

/** At most `max` characters, ending in an ellipsis when something was cut. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  return max < 1 ? "" : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Someone else's Markdown, which keeps its lists, links and code but cannot act or reach past its own end. */
export function sanitizeMarkdown(text: string, max: number): string {
  const lines = clip(breakTriggers(plain(text, max).trim(), TRIGGERS), max).split("\n");
  let room = max;
  const blocks: string[] = [];
  for (let start = 0; start < lines.length && room > 0;) {
    const end = fenceEnd(lines, start);
    const code = lines.slice(start, end + 1).join("\n");
    const fits = end > start && code.length <= room;
    const block = fits ? code : clip(prose(lines[start] ?? ""), room);
    blocks.push(block);
    room -= block.length + 1;
    start = fits ? end + 1 : start + 1;
    // After one fence that does not close, no later fence can be trusted to open.
    if (!fits && FENCE.test(lines[start - 1] ?? "")) {
      if (start < lines.length && room > 0) blocks.push(clip(prose(lines.slice(start).join("\n")), room));
      break;
    }
  }
  return blocks.join("\n");
}

/** One line that is safe in a sentence or a table cell. */
export function sanitizeLine(text: string, max: number): string {
  const line = plain(text, max).replace(/\s+/g, " ").trim();
  const cell = prose(breakTriggers(line, TRIGGERS)).replace(/\\.?|\|/g, (found) => (found === "|" ? "\\|" : found));
  return clip(cell, max);
}

/** At most `max` characters of text, inside a fence that is longer than any in it. */
export function codeBlock(text: string, max: number, language = "text"): string {
  const shortRuns = plain(text, max).replace(/`{8}(?=`)/g, `$&${BREAK}`);
  const body = clip(breakTriggers(shortRuns, TRIGGERS).trimEnd(), max);
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}

/** For commit messages and titles, where a line such as `Signed-off-by:` would speak for someone else. */
export function sanitizePlain(text: string, max: number): string {
  return clip(breakTriggers(plain(text, max).trim(), [...TRIGGERS, TRAILER]), max);
}

/** For terminals and Actions logs. The runner's commands are broken visibly, as it may ignore a zero-width space. */
export function sanitizeLog(text: string): string {
  const visible = plain(text, text.length)
    .replace(/^([^\S\n]*):(?=:)/gm, "$1: ")
    .replace(/##(?=(?:vso)?\[)/g, "## ");
  return breakTriggers(visible, TRIGGERS);
}

/** Reads only a few times `max`, so that the cost follows what is shown and not what was sent. */
function plain(text: string, max: number): string {
  return withoutInvisibles(withPlainNewlines(withoutEscapes(clip(text, max * 4 + 1024))));
}

function breakTriggers(text: string, triggers: RegExp[]): string {
  return triggers.reduce((result, trigger) => result.replace(trigger, `$&${BREAK}`), text);
}

const prose = (text: string): string => breakTriggers(text, [...MARKUP, /``(?=`)|~~(?=~)/g]);

/** The line that closes the fence opened at `start`, whatever list it stands in; `start` itself when there is none. */
function fenceEnd(lines: string[], start: number): number {
  const [opening, indent = "", marks = ""] = FENCE.exec(lines[start] ?? "") ?? [];
  if (opening === undefined || indent.length > 3) return start;
  for (let end = start + 1; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (line.trimStart().startsWith(marks)) return line.replace(/ {1,8}$/, "") === opening ? end : start;
    if (line !== "" && !line.startsWith(indent)) break;
  }
  return start;
}
