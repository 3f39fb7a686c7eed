import type { LoopPorts } from "../controller/loops.ts";
import { roomForReview } from "../core/schedule/attention.ts";
import { outcomeOf } from "../core/schedule/outcome.ts";
import { findOrCreateIssue } from "./issues/create-issue.ts";
import { pauseOf } from "./issues/dashboard-comments.ts";
import { readEvents } from "./issues/events.ts";
import { issueOf, readIssue } from "./issues/issues.ts";
import { trackerFor } from "./issues/tracker.ts";
import { labelEventOf } from "./issues/trigger-label.ts";
import { LABEL, NIGHTLY_LABEL } from "./names.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { listRecords } from "./state/record-refs.ts";
import { appendTo, latestIn, loopSeries } from "./state/series.ts";
import { readsFor } from "./task-reads.ts";

export function loopPortsFor(repository: Repository): LoopPorts {
  const { name: repo, client, rest, at } = repository;

  async function leftBy(key: string): Promise<string | undefined> {
    const issue = await readIssue(repository, Number(key));
    const event = issue.open
      ? labelEventOf(issue, await readEvents(repository, issue.number), NIGHTLY_LABEL)
      : undefined;
    return event && (await repository.canWrite(event.actor.login)) ? event.actor.login : undefined;
  }

  async function outcome(key: string): ReturnType<LoopPorts["outcome"]> {
    const reads = readsFor(repository, { repo, key });
    const [issue, pull, record] = await Promise.all([reads.issue(), reads.pull(), reads.record()]);
    const task = record?.task;
    if (task?.next?.key && task.origin?.filed) return outcome(task.next.key);
    return { key: pull?.state === "open" ? String(pull.number) : key, ...outcomeOf(task, issue.open, pull?.state) };
  }

  return {
    repo,
    leftBy,
    loops: async () => (await repository.settings()).settings.loops,
    async read(path) {
      const { head } = await repository.defaultBranch();
      const { base } = (await repository.settings(head)).settings;
      return repository.read((base ? await repository.head(base) : undefined) ?? head, path);
    },
    last: (loop) => latestIn(repository, loopSeries(loop)),
    append: (loop, record) => appendTo(repository, loopSeries(loop), record),
    file: (issue) => findOrCreateIssue(repository, repository, { ...issue, repo }),
    outcome,
    close: (key) => trackerFor(readsFor(repository, { repo, key }), () => repository).close("idle"),
    isPaused: async () => (await pauseOf(repository)) !== undefined,
    room: async () => roomForReview(await ledgerIndexOf(repository).refresh(), (await repository.settings()).settings),

    async backlog(most) {
      const query = { ...at, state: "open", labels: NIGHTLY_LABEL, sort: "created", direction: "asc" } as const;
      const [issues, records] = await Promise.all([
        client.list(rest.issues.listForRepo, query, (page) => page.map(issueOf)),
        listRecords(repository),
      ]);
      const started = new Set(records.map(({ key }) => key));
      const keys: string[] = [];
      for (const { number, isPull, labels } of issues) {
        const key = String(number);
        if (keys.length < most && !isPull && !labels.includes(LABEL) && !started.has(key) && (await leftBy(key)))
          keys.push(key);
      }
      return keys;
    },
  };
}
