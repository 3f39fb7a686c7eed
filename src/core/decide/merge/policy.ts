import type { FileDiff } from "../../formats/change.ts";
import { matcherOf } from "../../guards/globs.ts";
import type { PolicyBreach } from "../../task/causes.ts";
import { hasCommits, proofOf } from "../../task/queries.ts";
import type { DecisionContext } from "../context.ts";
import { ownDiff } from "../verify/base.ts";

type PolicyRule = (context: DecisionContext) => PolicyBreach | undefined;

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

const paths: PolicyRule = (context) => {
  const allowed = context.settings.merge.paths;
  if (!allowed.length) return undefined;
  const { files, truncated } = ownDiff(context);
  if (truncated) return { kind: "too-many-files", setting: "paths" };
  const isAllowed = matcherOf(allowed);
  const outside = files.flatMap(({ path, oldPath }) => [oldPath ?? [], path].flat()).filter((path) => !isAllowed(path));
  return outside.length ? { kind: "paths", paths: outside } : undefined;
};

const maxLines: PolicyRule = (context) => {
  const limit = context.settings.merge.maxLines;
  if (limit === null) return undefined;
  const { files, truncated } = ownDiff(context);
  if (truncated) return { kind: "too-many-files", setting: "maxLines" };
  const unknown = files.filter((file) => linesOf(file) === undefined).map(({ path }) => path);
  if (unknown.length) return { kind: "unknown-size", paths: unknown };
  const lines = files.reduce((sum, file) => sum + (linesOf(file) ?? 0), 0);
  return lines > limit ? { kind: "lines", lines, limit } : undefined;
};

/** Added and removed lines. Undefined where nothing says how many, as for a binary file. */
function linesOf({ patch, lines, status, blob }: FileDiff): number | undefined {
  if (patch !== undefined) return patch.split("\n").filter((line) => /^[+-]/.test(line)).length;
  return lines ?? (status === "renamed" || (status === "added" && blob === EMPTY_BLOB) ? 0 : undefined);
}

const proven: PolicyRule = ({ task, settings }) => {
  const { outcome } = proofOf(task) ?? {};
  return settings.merge.proven && outcome !== "proven" ? { kind: "not-proven", outcome } : undefined;
};

const POLICY: PolicyRule[] = [paths, maxLines, proven];

/** The first of the `merge` settings that leaves this change to a person. */
export const policyBreach: PolicyRule = (context) =>
  hasCommits(context.task) ? POLICY.map((rule) => rule(context)).find(Boolean) : undefined;
