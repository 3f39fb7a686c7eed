import { PermanentError } from "../../core/errors.ts";
import { LABEL, NIGHTLY_LABEL } from "../names.ts";
import type { TaskReads } from "../task-reads.ts";
import { type IssueEvent, readEvents } from "./issues.ts";
import { withoutSection } from "./section.ts";
import { labelEventOf, openedEventOf } from "./trigger-label.ts";

/** Of a longer history GitHub keeps the first version and the latest 99, and does not say that it dropped any. */
const REVISIONS_KEPT = 100;

const FIELDS = `body lastEditedAt includesCreatedEdit
  userContentEdits(first: ${REVISIONS_KEPT}) { nodes { editedAt deletedAt diff editor { login } } }`;
const REVISIONS = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issueOrPullRequest(number: $number) { ... on Issue { ${FIELDS} } ... on PullRequest { ${FIELDS} } }
  }
}`;

interface Revision {
  editedAt: string;
  deletedAt: string | null;
  /** Despite its name, the whole text after the edit. */
  diff: string | null;
  editor: { login: string } | null;
}

interface EditHistory {
  body: string;
  lastEditedAt: string | null;
  /** Whether the oldest revision is the text as first written. */
  includesCreatedEdit: boolean;
  userContentEdits: { nodes: (Revision | null)[] | null } | null;
}

/** The title and text as they stood when the label was applied: an issue's author can edit them, and need not be a writer. */
export async function readTaskText(reads: TaskReads): Promise<{ title: string; text: string }> {
  const { client, at } = reads.repository;
  const [issue, events, record, reply] = await Promise.all([
    reads.issue(),
    // Read again, so that they cannot be older than the title.
    readEvents(reads.repository, reads.number),
    reads.record(),
    client.graphql<{ repository: { issueOrPullRequest: EditHistory } }>(REVISIONS, { ...at, number: reads.number }),
  ]);
  const history = reply.repository.issueOrPullRequest;
  const { origin, asker } = record?.task ?? {};
  // Ralph itself adds `ralph` to a backlog issue, so the text that a writer approved is the one at `ralph:nightly`.
  const nightly = events.findLast(
    ({ kind, label, actor }) => kind === "labeled" && label === NIGHTLY_LABEL && actor.login === asker,
  );
  const event = origin?.loop && !origin.filed ? (nightly ?? openedEventOf(issue)) : labelEventOf(issue, events, LABEL);
  if (!event) return { title: issue.title, text: withoutSection(history.body) };
  const renamed = events.slice(events.indexOf(event) + 1).find(({ formerTitle }) => formerTitle !== undefined);
  return { title: renamed?.formerTitle ?? issue.title, text: withoutSection(textAt(history, event)) };
}

function textAt({ body, lastEditedAt, includesCreatedEdit, userContentEdits }: EditHistory, event: IssueEvent): string {
  // GitHub lists the newest first, without promising to.
  const revisions = (userContentEdits?.nodes ?? [])
    .filter((node) => node !== null)
    .sort((a, b) => Date.parse(b.editedAt) - Date.parse(a.editedAt));
  if ([lastEditedAt, revisions[0]?.editedAt].every((time) => !time || Date.parse(time) < event.at)) return body;
  const original = includesCreatedEdit ? revisions.pop() : undefined;
  // Times are in whole seconds. Within the labelling's own second, only the labeller's edit is taken to precede it.
  const precedes = ({ editedAt, editor }: Revision) =>
    Date.parse(editedAt) < event.at || (Date.parse(editedAt) === event.at && editor?.login === event.actor.login);
  // In a full history, an edit that replaced the original before the labelling may have been dropped.
  const isWhole = revisions.length + 1 < REVISIONS_KEPT;
  const revision = revisions.find(precedes) ?? (isWhole ? original : undefined);
  if (revision && !revision.deletedAt) return revision.diff ?? "";
  throw new PermanentError(
    "The text was edited after it was labelled, and the earlier version is gone. Read it, then remove the `ralph` label and apply it again.",
  );
}
