import type { DashboardPorts } from "../controller/dashboard.ts";
import { WriteCache } from "./cache.ts";
import { needs } from "./http/errors.ts";
import { mutate } from "./http/mutations.ts";
import { newComment } from "./issues/comments.ts";
import { readDashboardComments } from "./issues/dashboard-comments.ts";
import { readIssue } from "./issues/issues.ts";
import { acknowledge, noteBody } from "./issues/messages.ts";
import { loopPortsFor } from "./loops.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { appendTo, DASHBOARD_SERIES, latestIn } from "./state/series.ts";

const bodyWrites = new WriteCache<number, string>();

export function dashboardPortsFor(repository: Repository): DashboardPorts {
  const { client, rest, at, caches } = repository;
  let shown = "";

  /** No other read keeps an issue's body, so this one is told apart by its media type. */
  const readBody = (number: number) =>
    client.get(
      rest.issues.get,
      { ...at, issue_number: number, mediaType: { format: "raw" } },
      ({ body }) => body ?? "",
    );

  return {
    loops: loopPortsFor(repository),
    settings: () => repository.settings(),
    tasks: () => ledgerIndexOf(repository).refresh(),
    last: () => latestIn(repository, DASHBOARD_SERIES),
    append: (record) => appendTo(repository, DASHBOARD_SERIES, record),

    async read(number) {
      // A command is obeyed once, so the state that it meets must not be older than it is.
      const said = await readDashboardComments(repository, number);
      const { gone, open } = await readIssue(repository, number);
      if (gone) return undefined;
      shown = bodyWrites.correct(caches, number, await readBody(number));
      return { open, body: shown, ...said };
    },

    async write(number, body) {
      await repository
        .asJob((rest) => rest.issues.update({ ...at, issue_number: number, body }))
        .catch(needs("Issues: write", "edit the dashboard"));
      bodyWrites.record(caches, number, { was: shown, now: body });
    },
    async say(number, note) {
      await mutate(repository, [newComment(repository, await readIssue(repository, number), note.id, noteBody(note))]);
    },
    acknowledge: (id) => acknowledge(repository, `comment-${id}`),
  };
}
