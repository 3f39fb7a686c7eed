import { decodeString } from "micromark-util-decode-string";
import { withoutInvisibles } from "./characters.ts";
import { layoutEffort, layoutOf, type Span } from "./markdown/layout.ts";

const ENTITY = /&(?:#x[\da-f]+|#\d+|[a-z]{2,31});/gi;
const TAG = /<(\/?[a-z][a-z\d-]*)(\s(?:"[^"]*(?:"|$)|'[^']*(?:'|$)|[^<>"'])*)(?:>|$)/gi;
const ADDRESS = /\s(?:src|href)=(?:"[^\s"]*"|'[^\s']*')/gi;
/** What a browser takes for a comment, apart from `<!--`: processing instructions, CDATA and declarations. */
const DECLARATION = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<![a-z][^>]*>?/gi;
const DEFINITION = /^[ \t>]*\[[^\]\n]{1,999}\]:.*(?:\n[ \t]*["'(].*)?/gm;

/** How each kind of hidden text starts, but for entities. Most texts have none of these, and need no parser. */
const HIDDEN_TEXT_STARTS = [
  /<(?:[!?]|\/?[a-z][a-z\d-]*\s)/i, // a comment, a declaration or an attribute
  /!\[|\]:|\]\((?![^\s()<\\]*\))/, // an image, a definition or a link's title
  /(?<![^\n])[^`~\n]*(?:```|~~~)[ \t]*[^ \t\n]+[ \t]+[^ \t\n]/, // words after a fence's language
  /(?<![^\n])[|:> \t]*-[-|:> \t]*(?![^\n])/, // a table, which may have surplus cells
];

/** An issue or a comment without the text that its readers on GitHub cannot see. Past `maxEffort` it is not parsed, and may lose more. */
export function visibleText(markdown: string, maxEffort = Infinity): string {
  const source = sourceOf(markdown);
  // Invisible characters go last, because one of them in front of a fence makes it no fence.
  return withoutInvisibles(mayHide(source) ? shownOf(source, maxEffort) : source).trim();
}

/** Roughly the microseconds for which `visibleText` runs the parser on a text. */
export function parsingEffort(markdown: string): number {
  const source = sourceOf(markdown);
  return mayHide(source) ? (layoutEffort(source) ?? 0) : 0;
}

const sourceOf = (markdown: string): string => markdown.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

const mayHide = (source: string): boolean =>
  HIDDEN_TEXT_STARTS.some((place) => place.test(source)) || (source.match(ENTITY) ?? []).some(isInvisible);

function shownOf(source: string, maxEffort: number): string {
  const spans = maxEffort < Infinity && (layoutEffort(source) ?? 0) > maxEffort ? undefined : layoutOf(source);
  return spans ? withoutHidden(source, spans) : withoutHidden(source, guessedSpans(source)).replace(DEFINITION, "");
}

/** Without a layout, nothing counts as code and every paragraph may be HTML. */
function guessedSpans(source: string): Span[] {
  return [...source.matchAll(/(?:.+\n?)+/g)].map(({ 0: text, index }) => ({
    kind: "html",
    start: index,
    end: index + text.length,
  }));
}

function withoutHidden(source: string, spans: Span[]): string {
  const lastClose = source.lastIndexOf("-->");
  const kept: string[] = [];
  let at = 0;

  function keepUpTo(end: number, html: boolean): void {
    const pieces: string[] = [];
    while (at < end) {
      const rest = source.slice(at, end);
      const open = rest.indexOf("<!--");
      pieces.push(open < 0 ? rest : rest.slice(0, open));
      at = open < 0 ? end : commentEnd(at + open, html);
    }
    const text = pieces.join("");
    kept.push((html ? withoutMarkup(text) : text).replace(ENTITY, (entity) => (isInvisible(entity) ? "" : entity)));
  }

  /** An unclosed comment hides the rest of the page from a block of HTML. Elsewhere it cannot outlast its paragraph. */
  function commentEnd(open: number, html: boolean): number {
    if (lastClose >= open + 2) return source.indexOf("-->", open + 2) + 3;
    const paragraphEnd = html ? -1 : source.indexOf("\n\n", open);
    return paragraphEnd < 0 ? source.length : paragraphEnd;
  }

  for (const { kind, start, end } of spans) {
    keepUpTo(start, false);
    if (kind === "html") keepUpTo(end, true);
    if (kind === "code") kept.push(source.slice(at, Math.max(at, end)));
    at = Math.max(at, end);
  }
  keepUpTo(source.length, false);
  return kept.join("");
}

function withoutMarkup(html: string): string {
  return html
    .replace(DECLARATION, "")
    .replace(TAG, (_, name: string, attributes: string) => `<${name}${attributes.match(ADDRESS)?.join("") ?? ""}>`);
}

function isInvisible(entity: string): boolean {
  const character = decodeString(entity.replace(/^(&#x?)0+/i, "$1"));
  return character === "\ufffd" || withoutInvisibles(character) === "";
}
