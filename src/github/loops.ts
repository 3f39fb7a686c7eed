import type { LoopPorts } from "../controller/loops.ts";
import { fileTask } from "./issues/create-issue.ts";
import { labelling } from "./issues/trigger-label.ts";
import { issueOf, readEvents, readIssue } from "./issues/issues.ts";
import { lookAt } from "./look.ts";
import { createLoopRecord, latestLoopRecord } from "./state/loop-records.ts";
import { LABEL, NIGHTLY_LABEL } from "./names.ts";
import { listRecords } from "./state/record-refs.ts";
import type { Repository } from "./repository.ts";

export function loopPortsFor(repository: Repository): LoopPorts {
  const { name: repo, client, rest, at } = repository;

  async function leftBy(key: string): Promise<string | undefined> {
    const issue = await readIssue(repository, Number(key));
    const act = issue.open ? labelling(issue, await readEvents(repository, issue.number), NIGHTLY_LABEL) : undefined;
    return act && (await repository.canWrite(act.actor.login)) ? act.actor.login : undefined;
  }

  return {
    repo,
    leftBy,
    loops: async () => (await repository.settings()).settings.loops,
    read: async (path) => repository.read((await repository.defaultBranch()).head, path),
    last: (loop) => latestLoopRecord(repository, loop),
    append: (loop, record) => createLoopRecord(repository, loop, record),
    file: (issue) => fileTask(repository, repository, { ...issue, repo }),

    async outcome(key) {
      const look = lookAt(repository, { repo, key });
      const [issue, pull, record] = await Promise.all([look.issue(), look.pull(), look.record()]);
      const { status, stoppedBy } = record?.state.ledger ?? {};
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
