import { join } from "node:path";
import { parseLedger } from "../../core/formats/ledger-text.ts";
import type { Ledger } from "../../core/formats/ledger.ts";
import { parseTaskContext, type State } from "../../core/formats/task-context.ts";
import { namesIn, readText, writeWhole } from "./files.ts";
import { type Folder, folderAt } from "./folder.ts";
import { damaged } from "./input.ts";

/** The latest record: the ledger on one line and the dossier on the next. The lock makes earlier ones needless. */
export function readRecord(folder: Folder): State | undefined {
  const text = readText(folder.record);
  if (text === undefined) return undefined;
  const [first = "", second = ""] = text.split("\n");
  const [ledger, dossier] = [parseLedger(first), parseTaskContext(second)];
  if (!ledger || !dossier) throw damaged(folder.record);
  return { ledger, dossier };
}

export function writeRecord(folder: Folder, { ledger, dossier }: State): void {
  writeWhole(folder.record, `${JSON.stringify(ledger)}\n${JSON.stringify(dossier)}\n`);
}

/** The checkout's earlier tasks. They run no more, but what they spent counts towards the day's budget. */
export function earlierLedgers(folder: Folder): Ledger[] {
  return namesIn(folder.history).flatMap((name) => {
    const [first = ""] = readText(folderAt(join(folder.history, name)).record)?.split("\n", 1) ?? [];
    const ledger = parseLedger(first);
    return ledger ? [{ ...ledger, status: "stopped" as const, inFlight: [] }] : [];
  });
}
