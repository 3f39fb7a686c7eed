import { readJson } from "../../formats/versions.ts";
import type { Problem } from "../entry.ts";

const PATH = /(?:^|[/\\])(?:\.beads(?:[/\\]|$)|beads\.jsonl$)/i;

/** Beads exports its file from a database, so a tick in it would be overwritten. The path alone often gives it away. */
export function refuseBeads(path: string, text = ""): Problem | undefined {
  const [first = "", second = ""] = text.trimStart().split("\n", 2);
  const isJsonLines = /\.jsonl$/i.test(path) || second.startsWith("{");
  const issue = Object(isJsonLines && readJson(first)) as object;
  if (!PATH.test(path) && !["id", "title", "status"].every((field) => field in issue)) return undefined;
  return {
    problem:
      "It belongs to Beads, whose issues only `bd` can close. Copy the ones that `bd ready` lists into a Markdown file, each as `- [ ] what to do`, and name that file.",
  };
}
