import { absentOn } from "../http/errors.ts";
import type { Repository } from "../repository.ts";

export interface RecordRef {
  key: string;
  seq: number;
  sha: string;
}

/** The dashboard's records have this in place of a task's key. The first release passes over them. */
export const DASHBOARD_KEY = "dashboard";

/** One task's records, or all and the dashboard's, lowest number first. This route has no pages, and an empty repository answers 409. */
export async function listRecords({ client, rest, at }: Repository, key?: string): Promise<RecordRef[]> {
  const listing = client.get(rest.git.listMatchingRefs, { ...at, ref: key ? `ralph/${key}/` : "ralph/" }, (refs) => {
    const records = refs.flatMap(({ ref, object }) => {
      const [, owner, seq] = /^refs\/ralph\/(\d{1,12}|dashboard)\/([1-9]\d{0,8})$/.exec(ref) ?? [];
      const fits = owner && object.type === "commit" && owner === (key ?? owner);
      return fits ? [{ key: owner, seq: Number(seq), sha: object.sha }] : [];
    });
    return records.sort((a, b) => a.seq - b.seq);
  });
  return (await listing.catch(absentOn(409))) ?? [];
}
