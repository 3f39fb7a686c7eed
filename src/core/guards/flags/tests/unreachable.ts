import type { Line } from "../../patch.ts";
import type { Source } from "../source.ts";

const RETURN =
  /^(?:if\b.{0,120}[\s){:])?(?:return(?: None| nil| true| Ok\(\(\)\)|@\w+)?|next)(?: (?:if|unless) .*)?;?(?: ?\})?$/;
/** A class that runners do not collect, around methods that they would. */
const PYTHON_CLASS = /^class (?!Test)(?![^\n]{0,200}Test\w{0,20}[,)])\w{1,99}(?:\(\w{0,99}\))?:/;

/** What the changed lines of one side of a hunk do to keep the unchanged ones after them from running. */
export function unreachableCauses(lines: Line[], source: Source): string[] {
  return [
    ...(returnsEarly(lines, source) ? ["return"] : []),
    ...(opensComment(lines, source) ? ["a block comment"] : []),
    ...(renamesClass(lines) ? ["a class name that the runner does not find"] : []),
  ];
}

/** A changed stretch that starts with a bare `return`, with more of the block after it. */
function returnsEarly(lines: Line[], { code }: Source): boolean {
  const texts = code.split("\n");
  const indent = (at: number) => lines[at]?.text.search(/\S/) ?? -1;
  return lines.some(({ sign }, at) => {
    if (sign === " " || !RETURN.test(texts[at]?.trim() ?? "")) return false;
    const guarded = /^\s*(?:if|unless)\b/.test(texts[at - 1] ?? "") && indent(at - 1) < indent(at);
    const first = guarded ? at - 1 : at;
    const next = [1, 2, 3]
      .map((step) => at + step)
      .find((line) => !/^\s*(?:end|[)\]};,]*)$/.test(lines[line]?.text ?? ""));
    const inserted = lines[first - 1]?.sign !== sign || (!guarded && !/\b(?:if|unless)\b/.test(texts[at] ?? ""));
    return inserted && next !== undefined && indent(next) === indent(first);
  });
}

/** A comment that closes in a later hunk hides code that the patch does not show. */
function opensComment(lines: Line[], { code, openComment }: Source): boolean {
  if (openComment === undefined) return false;
  const at = code.slice(0, openComment).split("\n").length - 1;
  return (
    lines[at]?.sign !== " " && lines.slice(at + 1).some(({ sign, text }) => sign === " " && /^\s*[^\s*]/.test(text))
  );
}

function renamesClass(lines: Line[]): boolean {
  return lines.some(({ sign, text }, at) => {
    const kept = lines.slice(at + 1, at + 4).some((line) => line.sign === " " && /^\s+def test/.test(line.text));
    return sign !== " " && kept && PYTHON_CLASS.test(text);
  });
}
