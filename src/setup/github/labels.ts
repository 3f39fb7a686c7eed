import type { Remote } from "./remote.ts";

const LABELS = [
  { name: "ralph", color: "4a5bdc", description: "Ralph works on this. Remove the label to stop it" },
  { name: "ralph:automerge", color: "c5cbf7", description: "Ralph merges this when it is done" },
  { name: "ralph:plan", color: "c5cbf7", description: "Ralph plans first, and waits for /ralph go" },
  { name: "ralph:research", color: "c5cbf7", description: "Ralph writes specs and tasks, and no production code" },
  { name: "ralph:nightly", color: "c5cbf7", description: "Left for Ralph's scheduled backlog loop" },
  { name: "ralph:running", color: "1667c5", description: "Set by Ralph: the agent or CI is at work" },
  { name: "ralph:waiting", color: "e8b44c", description: "Set by Ralph: it waits for a person or for its turn" },
  { name: "ralph:blocked", color: "c3303a", description: "Set by Ralph: it cannot go on without a person" },
  { name: "ralph:ready", color: "177a47", description: "Set by Ralph: CI has passed" },
];

export async function missingLabels({ github, at }: Remote): Promise<typeof LABELS> {
  const present = await github.paginate(github.rest.issues.listLabelsForRepo, { ...at, per_page: 100 });
  return LABELS.filter(({ name }) => !present.some((label) => label.name.toLowerCase() === name));
}

/** How many were created. Those that exist keep their colours. */
export async function createLabels(remote: Remote): Promise<number> {
  const missing = await missingLabels(remote);
  for (const label of missing) await remote.github.rest.issues.createLabel({ ...remote.at, ...label });
  return missing.length;
}
