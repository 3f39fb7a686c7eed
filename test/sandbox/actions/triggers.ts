import picomatch from "picomatch";
import { mergedTree, readCommit } from "../git/commits.ts";
import { filesOf } from "../present/pulls.ts";
import { baseTip } from "../state/mergeability.ts";
import type { HubEvent, Json, Run, Workflow } from "../state/model.ts";
import { createCommit, resolve } from "../state/refs.ts";
import { isLive, triggersOf, workflowsAt } from "./workflows.ts";

const USUAL_PULL_ACTIONS = ["opened", "synchronize", "reopened"];
const SKIP_CI = /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true$/im;
const DEEPEST_CHAIN = 3;

export type RunRequest = Pick<Run, "repo" | "workflow" | "actor" | "event" | "payload" | "ref" | "sha" | "branch"> & {
  /** The commit that its checks appear on. */
  headSha: string;
  inputs?: Json;
  depth?: number;
  needsApproval?: boolean;
};

/** Later patterns win, and `!` negates. */
const matches = (patterns: string | string[], name: string) =>
  [patterns].flat().reduce((kept, pattern) => {
    const negated = pattern.startsWith("!");
    return picomatch.isMatch(name, pattern.slice(Number(negated)), { dot: true }) ? !negated : kept;
  }, false);

const passes = (filters: Json, kind: string, names: () => string[]) =>
  (!filters[kind] || names().some((name) => matches(filters[kind], name))) &&
  (!filters[`${kind}-ignore`] || names().some((name) => !matches(filters[`${kind}-ignore`], name)));

function wants(workflow: Workflow, { name, payload, repo, run }: HubEvent) {
  const filters = triggersOf(workflow)[name];
  const types = filters?.types ?? (name === "pull_request" ? USUAL_PULL_ACTIONS : undefined);
  if (!filters || (types && ![types].flat().includes(payload.action))) return false;
  if (name === "workflow_run") {
    const named = [filters.workflows].flat().some((pattern) => pattern?.replace(/\\(.)/g, "$1") === run.workflow.name);
    return named && passes(filters, "branches", () => [run.branch]);
  }
  if (name === "pull_request") {
    const { pull } = repo.issues[payload.number - 1];
    return (
      passes(filters, "branches", () => [pull.base]) &&
      passes(filters, "paths", () => filesOf(repo, pull).map((file) => file.filename))
    );
  }
  if (name !== "push") return true;
  const [kind, other] = payload.ref.startsWith("refs/tags/") ? ["tags", "branches"] : ["branches", "tags"];
  const filtered = (key: string) => key in filters || `${key}-ignore` in filters;
  const paths = () => payload.commits.flatMap(({ added, modified, removed }) => [...added, ...modified, ...removed]);
  const short = payload.ref.split("/").slice(2).join("/");
  return (
    (filtered(kind) || !filtered(other)) && passes(filters, kind, () => [short]) && passes(filters, "paths", paths)
  );
}

/** Which commit an event's runs check out and report on; undefined when it can start none. */
function placeOf({ name, payload, repo, actor }: HubEvent) {
  const skipped = (sha: string) =>
    ["push", "pull_request"].includes(name) && SKIP_CI.test(readCommit(repo.git, sha).message);
  if (name.startsWith("pull_request")) {
    const { pull, number } = repo.issues[payload.pull_request.number - 1];
    const tree = pull.merged ? undefined : mergedTree(repo.git, baseTip(repo, pull), pull.headSha);
    // With a conflict there is no merge commit to run on.
    if (!(tree || pull.merged) || skipped(pull.headSha)) return undefined;
    const parents = [baseTip(repo, pull), pull.headSha];
    const sha =
      pull.merged?.sha ??
      repo.git.remember(`test merge ${parents}`, () => createCommit(repo, actor, { tree, parents, message: "Merge" }));
    repo.git.setRef(`refs/pull/${number}/merge`, sha);
    return { ref: `refs/pull/${number}/merge`, sha, headSha: pull.headSha, branch: pull.head };
  }
  const ref = name === "push" ? payload.ref : `refs/heads/${repo.defaultBranch}`;
  const sha = resolve(repo, ref);
  return sha && !skipped(sha) ? { ref, sha, headSha: sha, branch: ref.split("/").slice(2).join("/") } : undefined;
}

/** What a job's own token does starts nothing, except a pull request's CI, which then waits for a person. */
function isSilent({ name, actor, payload, repo, run }: HubEvent) {
  if (run) return run.starter.kind === "actions" || run.depth >= DEEPEST_CHAIN;
  if (name === "check_run" || name === "check_suite") {
    return repo.suites.some((suite) => suite.app === repo.hub.apps.actions && suite.sha === payload[name].head_sha);
  }
  return actor.kind === "actions" && !(name === "pull_request" && USUAL_PULL_ACTIONS.includes(payload.action));
}

/** The runs that an event starts. */
export function runsFor(event: HubEvent): RunRequest[] {
  const { name, repo, actor, payload, run } = event;
  const place = !isSilent(event) && placeOf(event);
  if (!place) return [];
  const needsApproval = name === "pull_request" && (actor.kind === "actions" || repo.quirks.ciNeedsApproval);
  return workflowsAt(repo, place.sha)
    .filter((workflow) => isLive(repo, workflow) && wants(workflow, event))
    .map((workflow) => ({
      ...place,
      repo,
      workflow,
      actor,
      event: name,
      payload,
      needsApproval,
      depth: run ? run.depth + 1 : 0,
    }));
}
