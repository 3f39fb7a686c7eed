import { parsingEffort, visibleText } from "../../text/visible.ts";
import type { Problem } from "../entry.ts";
import { MAX_DETAIL, MAX_PARSING_EFFORT } from "../limits.ts";

/** One character more than an item holds, so that the cut shows. */
const READ_CHARACTERS = MAX_DETAIL + 1;

export const visiblePart = (text: string): string => visibleText(text.slice(0, READ_CHARACTERS));
export const oneLine = (text: string): string => visiblePart(text).replace(/\s+/g, " ");

/** Hidden text is about to be removed from each of these. One is never slow, but thousands together can be. */
export function tooMuchMarkup(texts: string[], readCharacters = READ_CHARACTERS): Problem | undefined {
  let effort = 0;
  if (texts.every((text) => (effort += parsingEffort(text.slice(0, readCharacters))) <= MAX_PARSING_EFFORT)) return;
  return {
    problem:
      "There is too much HTML, or there are too many images, links, tables and brackets, to check for hidden text. Remove some, or split the work into several tasks.",
  };
}
