import type { Moment, Post } from "../../core/decide/world.ts";
import type { Repository } from "../repository.ts";
import type { Comment } from "./comments.ts";
import { withoutSection } from "./section.ts";

/** Of a longer history GitHub keeps the first version and the latest 99, and does not say that it dropped any. */
const REVISIONS_KEPT = 100;
/** A history holds each version whole, so it can be megabytes long. */
const MAX_HISTORIES = 20;

const HISTORIES = `query ($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on Comment {
      body lastEditedAt includesCreatedEdit
      userContentEdits(first: ${REVISIONS_KEPT}) { nodes { editedAt deletedAt diff editor { login } } }
    }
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

/** A comment, or the body of an issue or a pull request. */
export type Written = Pick<Comment, "nodeId" | "author" | "body" | "at" | "updatedAt">;

/** Each text as it stood at that moment. Only texts that may have changed since cost a call, and they share one. */
export async function asTheyStood({ client }: Repository, texts: Written[], moment: Moment): Promise<Post[]> {
  const changed = texts.filter(({ updatedAt }) => updatedAt >= moment.at);
  const ids = changed.slice(0, MAX_HISTORIES).map(({ nodeId }) => nodeId);
  const reply = ids.length ? await client.graphql<{ nodes: (EditHistory | null)[] }>(HISTORIES, { ids }) : undefined;
  return texts.map((written) => {
    const history = reply?.nodes[changed.indexOf(written)];
    const text = changed.includes(written) ? history && textAt(history, moment) : written.body;
    return {
      author: written.author.login,
      at: written.at,
      text: typeof text === "string" ? withoutSection(text) : undefined,
    };
  });
}

function textAt(history: EditHistory, { at, by }: Moment): string | undefined {
  const { body, lastEditedAt, includesCreatedEdit, userContentEdits } = history;
  // GitHub lists the newest first, without promising to.
  const revisions = (userContentEdits?.nodes ?? [])
    .filter((node) => node !== null)
    .sort((a, b) => Date.parse(b.editedAt) - Date.parse(a.editedAt));
  if ([lastEditedAt, revisions[0]?.editedAt].every((time) => !time || Date.parse(time) < at)) return body;
  const original = includesCreatedEdit ? revisions.pop() : undefined;
  // Times are in whole seconds. Within the moment's own second, only that writer's edit is taken to precede it.
  const precedes = ({ editedAt, editor }: Revision) =>
    Date.parse(editedAt) < at || (Date.parse(editedAt) === at && editor?.login === by);
  // In a full history, an edit that replaced the original before the moment may have been dropped.
  const isWhole = revisions.length + 1 < REVISIONS_KEPT;
  const revision = revisions.find(precedes) ?? (isWhole ? original : undefined);
  return revision && !revision.deletedAt ? (revision.diff ?? "") : undefined;
}
