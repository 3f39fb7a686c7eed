import type { Sandbox } from "./sandbox.ts";
import { aRepositoryWithRalph } from "./world.ts";

/** Each task writes a file of its own. Those with a `hard` title get it wrong at first. */
const AGENT = `name=$(grep -o -m1 -E '(easy|hard)-[0-9]+' "$RALPH_DIR/task.md" | head -1)
case "$name $RALPH_ATTEMPT" in hard*" 1") echo broken ;; *) echo fine ;; esac > "$name.txt"
complete`;

/** Labels many tasks at once and waits for all to merge. Gives what that should have taken, and what it did. */
export async function mergeCrowd(
  sandbox: Sandbox,
  { tasks, hard, patienceMs, merge = {} }: { tasks: number; hard: number; patienceMs?: number; merge?: object },
) {
  const world = aRepositoryWithRalph(sandbox, {
    agent: AGENT,
    ci: "! grep -s broken *.txt",
    settings: { autoMerge: true, maxRunning: 8, merge },
  });
  const titles = Array.from({ length: tasks }, (_, index) => `Write ${index < hard ? "hard" : "easy"}-${index}`);
  // Through the API, one person opening so many issues would meet a rate limit of their own.
  const issues = titles.map((title) => world.maintainer.opensIssueFromTemplate(title));
  const deadline = Date.now() + (patienceMs ?? 100_000);
  const hasEnded = (issue) => {
    const status = world.ledger(issue)?.status;
    return status === "blocked" || (status === "merged" && world.issue(issue).state === "closed");
  };
  for (const issue of issues)
    await world.until(() => hasEnded(issue), `#${issue.number} to end`, Math.max(deadline - Date.now(), 1));
  await world.until(() => world.workerRuns().every(({ status }) => status === "completed"));

  const merged = issues.filter((issue) => world.pull(issue)?.merged);
  const counted = {
    merged: merged.length,
    agentRuns: world.agentRuns().length,
    // Each task but the first also merges the base, in its turn.
    commits: merged.flatMap((issue) => world.commits(issue)).filter(({ parents }) => parents.length === 1).length,
    pullRequests: world.repo.issues.filter(({ pull }) => pull).length,
  };
  return {
    world,
    counted,
    expected: { merged: tasks, agentRuns: tasks + hard, commits: tasks + hard, pullRequests: tasks },
  };
}

export const BAD_DAY = { seed: 1, dropWebhooks: 0.3, duplicateWebhooks: 0.3, serverErrors: 0.05, lostReplies: 0.1 };
