import * as z from "zod";
import type { Result } from "./result.ts";
import { Finding } from "../task/context.ts";
import { readJson } from "./versions.ts";

/** The JSON object that a message ends with, bare or fenced. Undefined if it ends with anything else. */
export const finalJson = (message: string): unknown => readJson(splitAtJson(message)?.json ?? "");

function splitAtJson(message: string): { prose: string; json: string } | undefined {
  const trimmed = message.trimEnd();
  const text = trimmed.endsWith("```") ? trimmed.slice(0, -3).trimEnd() : trimmed;
  if (!text.endsWith("}")) return undefined;

  // Backwards, because the prose before it may hold any number of stray braces and quotes.
  let depth = 0;
  let quoted = false;
  for (let at = text.length - 1; at >= 0; at--) {
    if (text[at] === '"' && !isEscaped(text, at)) quoted = !quoted;
    else if (!quoted && text[at] === "}") depth++;
    else if (!quoted && text[at] === "{" && --depth === 0)
      return { prose: text.slice(0, at).replace(/```\w{0,9}\s*$/, ""), json: text.slice(at) };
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

export const PROMISE = "<promise>COMPLETE</promise>";

/** What a builder has to say to people: its final message, or failing that what it added to `feedback.md`. */
export const finalWords = ({ message, question }: Result): string => message.replaceAll(PROMISE, "").trim() || question;

export const diagnosisIn = (result: Result): string =>
  [...new Set([finalWords(result), result.notes])].filter(Boolean).join("\n\n");

const Remarks = z.array(z.string()).or(z.string()).catch([]);
const PlanRemarks = z.object({ assumptions: Remarks, questions: Remarks });

/** What a planner says beside its items: the words before its JSON, and the assumptions and questions in it. */
export function planRemarks({ message, question }: Result): string {
  const { assumptions = [], questions = [] } = PlanRemarks.safeParse(finalJson(message)).data ?? {};
  const listed = (label: string, texts: string | string[]) => [texts].flat().map((text) => `- ${label}: ${text}`);
  const lists = [...listed("Question", questions), ...listed("Assumption", assumptions)].join("\n");
  return [lists, question, splitAtJson(message)?.prose.trim()].filter(Boolean).join("\n\n");
}
