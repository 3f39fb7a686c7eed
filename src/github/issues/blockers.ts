import type { Blocker } from "../../core/decide/world.ts";
import type { Reply, Rest } from "../http/client.ts";
import { absentOn } from "../http/errors.ts";
import type { TaskReads } from "../task-reads.ts";
import { type Issue, issueOf } from "./issues.ts";

/** The issues with these numbers, and those that GitHub's own dependencies name. */
export async function readBlockers(reads: TaskReads, numbers: number[]): Promise<Blocker[]> {
  const { client, rest, at } = reads.repository;
  const own = await reads.issue();
  const blockerOf = ({ repo, number, open, completed, closedAt }: Issue): Blocker => ({
    number: repo === own.repo ? number : 0,
    state: open ? "open" : completed ? "completed" : "not-planned",
    closedAt,
  });
  const named = numbers.map(async (number): Promise<Blocker> => {
    const issue = await client.get(rest.issues.get, { ...at, issue_number: number }, issueOf).catch(absentOn(404, 410));
    return issue ? blockerOf(issue) : { number, state: "missing" };
  });
  const pick = (page: Reply<Rest["issues"]["listDependenciesBlockedBy"]>) => page.map(issueOf);
  // GitHub Enterprise Server may have no dependencies.
  const linked =
    own.blockers === 0
      ? undefined
      : client
          .list(rest.issues.listDependenciesBlockedBy, { ...at, issue_number: reads.number }, pick)
          .catch(absentOn(404, 410));
  const [inText, onGitHub = []] = await Promise.all([Promise.all(named), linked]);
  return [...inText, ...onGitHub.map(blockerOf)];
}
