import type { LoopPorts } from "../controller/loops.ts";
import { statusOf, stopCauseOf } from "../core/task/status.ts";
import { findOrCreateIssue } from "./issues/create-issue.ts";
import { issueOf, readEvents, readIssue } from "./issues/issues.ts";
import { labelEventOf } from "./issues/trigger-label.ts";
import { LABEL, NIGHTLY_LABEL } from "./names.ts";
import type { Repository } from "./repository.ts";
import { createLoopRecord, latestLoopRecord } from "./state/loop-records.ts";
import { listRecords } from "./state/record-refs.ts";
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

  return {
    repo,
    leftBy,
    loops: async () => (await repository.settings()).settings.loops,
    async read(path) {
      const { head } = await repository.defaultBranch();
      const { base } = (await repository.settings(head)).settings;
      return repository.read((base ? await repository.head(base) : undefined) ?? head, path);
    },
    last: (loop) => latestLoopRecord(repository, loop),
    append: (loop, record) => createLoopRecord(repository, loop, record),
    file: (issue) => findOrCreateIssue(repository, repository, { ...issue, repo }),

    async outcome(key) {
      const reads = readsFor(repository, { repo, key });
      const [issue, pull, record] = await Promise.all([reads.issue(), reads.pull(), reads.record()]);
      const [status, stoppedBy] = record ? [statusOf(record.task), stopCauseOf(record.task)] : [];
      return { open: issue.open || pull?.state === "open", running: status === "running", idle: stoppedBy === "idle" };
    },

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
