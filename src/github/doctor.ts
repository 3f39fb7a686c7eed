import { DOCTOR_KEY, parseTicket, recordRef } from "../core/formats/order.ts";
import { readRef } from "./git/refs.ts";
import { absentOn, says, statusOf } from "./http/errors.ts";
import type { Repository } from "./repository.ts";

/*
 * What `ralph doctor --live` and the controller agree on. The doctor's key is no number, so no release takes its
 * records or its branch for a task's.
 */

export const doctorBranch = (key: string): string => `ralph/${key}`;

/** The doctor's key in the name of a branch, or in the title of a worker's run. */
export function doctorKeyIn(...names: (string | null | undefined)[]): string | undefined {
  const keyIn = (name: string) => /^ralph\/(.+)/.exec(name)?.[1] ?? parseTicket(name.replace(/^Ralph /, ""))?.key;
  return names.map((name) => keyIn(name ?? "")).find((key) => key && DOCTOR_KEY.test(key));
}

/** The App's word that it heard of the end of a run, a check or a status. */
export interface Receipt {
  key: string;
  kind: "run" | "check" | "status";
  id: number;
}

/** Beside the records and not among them, where a worker would take one for the latest. */
export const receiptsOf = (key: string): string => `refs/ralph/${key}-receipts/`;
export const receiptRef = ({ key, kind, id }: Receipt): string => `${receiptsOf(key)}${kind}-${id}`;

/** Only while the doctor's first record exists. The doctor deletes that before it lists the rest, so none is left over. */
export async function leaveReceipt(repository: Repository, receipt: Receipt): Promise<void> {
  const { rest, at } = repository;
  const firstRecord = () => readRef(repository, recordRef(receipt.key, 1));
  const sha = await firstRecord();
  if (!sha) return;
  await rest.git.createRef({ ...at, ref: receiptRef(receipt), sha }).catch(absentOn(422));
  if (!(await firstRecord())) await deleteRef(repository, receiptRef(receipt));
}

export async function listRefs({ rest, at }: Repository, prefix: string): Promise<string[]> {
  return (await rest.git.listMatchingRefs({ ...at, ref: prefix.slice("refs/".length) })).data.map(({ ref }) => ref);
}

/** A ref that does not exist is no error. */
export async function deleteRef({ rest, at }: Repository, ref: string): Promise<void> {
  await rest.git.deleteRef({ ...at, ref: ref.slice("refs/".length) }).catch((error: unknown) => {
    if (statusOf(error) !== 404 && !says(error, /does not exist/i)) throw error;
  });
}
