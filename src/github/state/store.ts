import type { Store } from "../../controller/ports.ts";
import { decodeShownTask } from "../../core/formats/codec.ts";
import type { Ledger } from "../../core/formats/ledger.ts";
import { UnknownValue } from "../../core/formats/versions.ts";
import { countsOn } from "../../core/task/status.ts";
import { dayOf } from "../../core/time.ts";
import { pauseOf } from "../issues/dashboard-comments.ts";
import { reportingPull } from "../issues/report-location.ts";
import { ledgerShownIn } from "../issues/section.ts";
import { readTriggerLabel } from "../issues/trigger-label.ts";
import type { TaskReads } from "../task-reads.ts";
import { ledgerIndexOf } from "./ledger-index.ts";
import { createRecord, latestRecord, probeRecord } from "./records.ts";

export function storeFor(reads: TaskReads): Store {
  const { repository, task } = reads;
  return {
    async load() {
      const [record, shown] = await Promise.all([
        reads.record(),
        // People can edit a body, so an odd value in it counts only where there is no record to go by.
        shownLedger(reads).catch(async (error: unknown) => {
          if (!(error instanceof UnknownValue && (await reads.record()))) throw error;
          return undefined;
        }),
      ]);
      // A body that is ahead of the listing is either forged, or proof that the listing lags.
      const isAhead = shown && shown.seq > (record?.task.seq ?? 0);
      const lags = isAhead && (await probeRecord(repository, task.key, shown.seq));
      const latest = lags ? await latestRecord(repository, task) : record;
      if (latest) return latest.task;
      return shown && decodeShownTask(shown, task, { byWriter: (await readTriggerLabel(reads))?.allowed === true });
    },
    append: (next, order) => createRecord(repository, next, order),
    pause: () => pauseOf(repository),
    async peers() {
      const all = await ledgerIndexOf(repository).refresh();
      return all.filter((other) => other.id.key !== task.key && countsOn(other, dayOf(Date.now())));
    },
  };
}

/** Only from text that Ralph could have written: anyone can open a pull request from a branch, and paste a ledger. */
async function shownLedger(reads: TaskReads): Promise<Ledger | undefined> {
  const { repository, task } = reads;
  const [pull, [status]] = await Promise.all([reportingPull(reads), reads.statusComments()]);
  const bodies = [pull && (await repository.mayBeRalph(pull.author)) ? pull.body : "", status?.body ?? ""];
  return bodies.map(ledgerShownIn).find((ledger) => ledger?.task.key === task.key && repository.is(ledger.task.repo));
}
