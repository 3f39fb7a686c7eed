import { createHash } from "node:crypto";
import type { Tracker } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import type { TaskId } from "../../core/task/names.ts";
import { DAY, SECOND } from "../../core/time.ts";
import { sanitizeLine } from "../../core/text/sanitize.ts";
import { absentOn, explained, NotYet, outcomeUnknown, statusOf } from "../http/errors.ts";
import { issueOf, newIssues } from "./issues.ts";
import { Cache } from "../cache.ts";
import type { Repository } from "../repository.ts";
import { MAX_BODY_CHARACTERS } from "./section.ts";

const MAX_TITLE = 256;
/** How far back to look for an issue that was filed and then, in a crash, not recorded. */
const SEARCH_MS = 7 * DAY;
const RETRY_MS = 5 * SECOND;

const issuesByMarker = new Cache<string, number>();
/** By marker: when an issue whose reply was lost may be opened again. It is given that long to show in the listing. */
const retryTimes = new Cache<string, number>({ ttl: RETRY_MS });

type NewIssue = Parameters<Tracker["file"]>[0];

export async function findOrCreateIssue(from: Repository, to: Repository, request: NewIssue): Promise<TaskId> {
  if (from !== to) await refuseUnlessShared(from, to, request.asker);
  const marker = `<!-- ralph:task ${createHash("sha256").update(request.marker).digest("hex").slice(0, 32)} -->`;
  const findOrCreate = async () => (await findByMarker(to, marker)) ?? create(to, marker, request);
  const number = await issuesByMarker.fetch(to.caches, marker, findOrCreate);
  return { repo: to.name, key: String(number) };
}

async function refuseUnlessShared(from: Repository, to: Repository, asker: string | undefined): Promise<void> {
  const name = sanitizeLine(to.name, 140);
  const [source, target] = await Promise.all([from.info(), to.info().catch(absentOn(403, 404))]);
  if (!target)
    throw new PermanentError(
      `Ralph cannot reach ${name}. Check its name, and give the same App or token access to both.`,
    );
  if (!(await to.settings()).settings.repos.some((listed) => from.is(listed))) {
    throw new PermanentError(`${name} has not opted in. Add ${from.name} to \`repos\` in its ${SETTINGS_FILE}.`);
  }
  if (!asker || !(await from.canWrite(asker)) || !(await to.canWrite(asker))) {
    throw new PermanentError(`Whoever asks must have write access to both ${from.name} and ${name}.`);
  }
  if (source.private !== target.private) {
    throw new PermanentError(
      `One of ${from.name} and ${name} is public and the other is not, so Ralph carries no text between them. Open that issue yourself.`,
    );
  }
}

async function findByMarker(repository: Repository, marker: string): Promise<number | undefined> {
  const { client, rest, at } = repository;
  const issues = await client.list(
    rest.issues.listForRepo,
    { ...at, state: "all", sort: "created", direction: "desc" },
    (page) => page.map((issue) => ({ ...issueOf(issue), marker: issue.body?.slice(0, marker.length) })),
    (page) => page.some(({ createdAt }) => createdAt < Date.now() - SEARCH_MS),
  );
  for (const issue of issues.filter((listed) => listed.marker === marker).reverse()) {
    if (await repository.mayBeRalph(issue.author)) return issue.number;
  }
  return undefined;
}

async function create(repository: Repository, marker: string, { title, text }: NewIssue): Promise<number> {
  const { name, rest, at, caches } = repository;
  const retryAt = retryTimes.get(caches, marker) ?? 0;
  if (retryAt > Date.now()) throw new NotYet("An issue may have been opened without a reply.", retryAt);
  try {
    const body = `${marker}\n${text}`.slice(0, MAX_BODY_CHARACTERS);
    const { data } = await rest.issues.create({ ...at, title: title.slice(0, MAX_TITLE), body });
    return newIssues.set(caches, data.number, issueOf(data)).number;
  } catch (error) {
    if (outcomeUnknown(error)) retryTimes.set(caches, marker, Date.now() + RETRY_MS);
    if (statusOf(error) === 410)
      throw new PermanentError(`${name} has its issues turned off. Turn them on in its settings.`);
    throw explained(error, `open an issue in ${name}`, "Issues: write");
  }
}
