import { appRoutes } from "./apps.ts";
import { branchRoutes } from "./branches.ts";
import { checkRoutes } from "./checks.ts";
import { commentRoutes } from "./comments.ts";
import { commitRoutes } from "./commits.ts";
import { contentRoutes } from "./contents.ts";
import { gitDataRoutes } from "./git-data.ts";
import { issueRoutes } from "./issues.ts";
import { labelRoutes } from "./labels.ts";
import { markdownRoutes } from "./markdown.ts";
import { mergeRoutes } from "./merges.ts";
import { pullRoutes } from "./pulls.ts";
import { repoRoutes } from "./repos.ts";
import { reviewRoutes } from "./reviews.ts";
import { runRoutes } from "./runs.ts";
import { workflowRoutes } from "./workflows.ts";

/** These parameters may hold slashes, plain or encoded. */
const SPANNING = ["ref", "path", "branch", "basehead", "tree_sha"];

const patternFor = (name: string) =>
  SPANNING.includes(name) ? ".*" : /_(number|id)$/.test(name) && name !== "workflow_id" ? "\\d+" : "[^/]+";

// The first match wins, so `/commits/{ref}/status` comes before `/commits/{ref}`.
const routes = [
  ...[appRoutes, repoRoutes, branchRoutes, issueRoutes, labelRoutes, commentRoutes, pullRoutes, mergeRoutes],
  ...[reviewRoutes, gitDataRoutes, contentRoutes, checkRoutes, commitRoutes, workflowRoutes, runRoutes],
  markdownRoutes,
]
  .flat()
  .map((route) => ({
    route,
    pattern: new RegExp(`^${route.path.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${patternFor(name)})`)}$`),
  }));

export function findRoute(method: string, path: string) {
  for (const { route, pattern } of routes) {
    const match = route.method === method && pattern.exec(path);
    if (!match) continue;
    return {
      route,
      params: Object.fromEntries(
        Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]),
      ),
    };
  }
  return undefined;
}
