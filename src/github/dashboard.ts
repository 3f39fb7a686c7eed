import type { DashboardPorts } from "../controller/dashboard.ts";
import { WriteCache } from "./cache.ts";
import { needs } from "./http/errors.ts";
import { postComment, readComments } from "./issues/comments.ts";
import { readIssue } from "./issues/issues.ts";
import { acknowledge, commentMessage, noteBody, noteIdIn } from "./issues/messages.ts";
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
      const { gone, open } = await readIssue(repository, number);
      if (gone) return undefined;
      const [body, all] = await Promise.all([readBody(number), readComments(repository, number)]);
      shown = bodyWrites.correct(caches, number, body);
      const writers = await repository.writersAmong(all.filter(({ body }) => /^\s*\/ralph|^<!-- ralph:/i.test(body)));
      const trusted = all.filter(({ author }) => author.bot || writers.has(author.login));
      const comments = trusted
        .filter(({ author }) => writers.has(author.login))
        .map((comment) => ({ ...commentMessage(repository, comment), id: comment.id }));
      return { open, body: shown, comments, notes: trusted.flatMap(({ body }) => noteIdIn(body) ?? []) };
    },

    async write(number, body) {
      await repository
        .asJob((rest) => rest.issues.update({ ...at, issue_number: number, body }))
        .catch(needs("Issues: write", "edit the dashboard"));
      bodyWrites.record(caches, number, { was: shown, now: body });
    },
    say: (number, note) => postComment(repository, { number, id: note.id, body: noteBody(note) }),
    acknowledge: (id) => acknowledge(repository, `comment-${id}`),
  };
}
