import * as z from "zod";
import { Finding } from "../task/context.ts";
import { readJson } from "./versions.ts";

/** The JSON object that a message ends with, bare or fenced. Undefined if it ends with anything else. */
export function finalJson(message: string): unknown {
  const trimmed = message.trimEnd();
  const text = trimmed.endsWith("```") ? trimmed.slice(0, -3).trimEnd() : trimmed;
  if (!text.endsWith("}")) return undefined;

  // Backwards, because the prose before it may hold any number of stray braces and quotes.
  let depth = 0;
  let quoted = false;
  for (let at = text.length - 1; at >= 0; at--) {
    if (text[at] === '"' && !isEscaped(text, at)) quoted = !quoted;
    else if (!quoted && text[at] === "}") depth++;
    else if (!quoted && text[at] === "{" && --depth === 0) return readJson(text.slice(at));
  }
  return undefined;
}

function isEscaped(text: string, at: number): boolean {
  let slashes = 0;
  while (text[at - slashes - 1] === "\\") slashes++;
  return slashes % 2 === 1;
}

const Review = z.object({
  approve: z.boolean(),
  findings: z.array(Finding).max(200).default([]),
  quote: z.string().nullish(),
});
export type Review = z.infer<typeof Review>;

/** Undefined for a malformed review. */
export const readReview = (message: string): Review | undefined => Review.safeParse(finalJson(message)).data;
