import { doctorBranch } from "../../../github/doctor.ts";
import { publish } from "../../../github/git/publish.ts";
import { createRecord } from "../../../github/state/records.ts";
import { error, ok, REPORT_IT, type Outcome } from "./line.ts";
import { scratchFile } from "./scratch-file.ts";
import { taskOf, type Scratch } from "./scratch.ts";
import { despiteLag } from "./wait.ts";

const RACERS = 3;
export const TITLE = "chore: check that Ralph works here";

/** Creating a record's ref is the only lock that Ralph has. */
export async function raceForRecord(scratch: Scratch): Promise<Outcome> {
  const race = () => {
    const task = taskOf(scratch);
    return despiteLag(() => createRecord(scratch.repository, task), scratch.signal);
  };
  // All must have ended before anything is cleaned up.
  const racers = Array.from({ length: RACERS }, race);
  await Promise.allSettled(racers);
  const winners = (await Promise.all(racers)).filter(Boolean).length;
  scratch.recorded = winners > 0;
  if (winners === 1) return ok(`Of ${RACERS} writers that raced to create one ref under refs/ralph/, exactly one won.`);
  const text = `Of ${RACERS} writers that raced to create one ref, ${winners} won, so an iteration could be paid for twice.`;
  return error(text, `Do not use Ralph on this server. ${REPORT_IT}`);
}

export async function swapBranch(scratch: Scratch): Promise<Outcome> {
  const { repository, base, key, settings, signal } = scratch;
  const branch = doctorBranch(key);
  if (await repository.head("ralph"))
    return error("A branch is named ralph, so git allows none under ralph/.", "Rename that branch.");
  const { path, filteredOut } = await scratchFile(scratch);
  scratch.filteredOut = filteredOut;
  function commit(parent: string, expected: string | undefined, message: string) {
    const content = Buffer.from(`${message}\n`).toString("base64");
    const changes = [{ path, mode: "100644", content } as const];
    const publication = { branch, expected, parents: [parent], treeOf: parent, changes, message };
    return despiteLag(() => publish(repository, { ...publication, signoff: settings.pr.signoff }), signal);
  }
  const stuck = error(`GitHub did not move ${branch} from the commit that it was at.`, REPORT_IT);

  // CI is to run once, on the last commit.
  const first = await commit(base.head, undefined, "chore: start a scratch branch [skip ci]");
  if (!first) return stuck;
  // This is a fast-forward, so only a comparison with the expected commit can refuse it.
  if (await commit(first, base.head, "chore: move from a stale commit [skip ci]")) {
    const text = "GitHub moved a branch that was not at the expected commit, so Ralph could undo a person's push.";
    return error(text, `Do not use Ralph on this server. ${REPORT_IT}`);
  }
  scratch.head = await commit(first, first, TITLE);
  return scratch.head ? ok(`${branch} moved from the expected commit, and not from a stale one.`) : stuck;
}
