import type { Change } from "../formats/change.ts";
import { clip } from "../text/sanitize.ts";
import { lfsMatcherOf } from "./lfs.ts";
import { MAX_CHANGE_BYTES, MAX_FILE_BYTES, MAX_FILES, MAX_PATH_BYTES, MAX_REFUSALS } from "./limits.ts";
import { destinationOf } from "./links.ts";
import { unmatched } from "./patch.ts";
import { canonical, caseless, parentsOf, pathFault } from "./paths.ts";
import { protectionOf } from "./protected.ts";
import { findSecrets, redactSecrets, secretsInFile } from "./secrets.ts";

interface Rules {
  protect: string[];
  unprotect: string[];
  /** Protected paths that go into a patch for a person. Every other guard still applies to them. */
  offered?: string[];
  /** The text of the `.gitattributes` at the root. */
  attributes: string;
  research: boolean;
  /** The host is a local one, which can move a submodule and write to Git LFS. */
  local?: boolean;
  /** The secrets that a file held before the change, or undefined if it is new. Asked only when a file holds one now. */
  secretsBefore?: (path: string) => string[] | undefined;
}

type Written = Extract<Change, { content: string }>;
/** Completes a sentence that starts with the path, or has no objection. */
type Guard<Kind = Written> = (change: Kind) => string | undefined;

/** Of the deleted files, this many are read to see whether a secret came from one. */
const MAX_RENAME_SOURCES = 20;

const DOCUMENT = /\.(?:md|mdx|markdown|rst|adoc|txt)$|(?:^|\/)(?:prd|tasks?|plan)\.(?:json|ya?ml)$/i;
const ILLUSTRATION = /(?:^|\/)(?:docs?|specs?|research)\/.*\.(?:json|ya?ml|csv|svg|png|jpe?g|mmd|puml)$/i;
const BUILD_TEXT = /(?:^|\/)(?:cmakelists|(?:requirements|constraints)[\w.-]*)\.txt$/i;

/** Why a change set may not be published: one sentence for each path, or none. */
export function refusalsOf(changes: Change[], rules: Rules): string[] {
  const written = changes.filter((change) => "content" in change);
  const total = written.reduce((sum, change) => sum + sizeOf(change), 0);
  if (changes.length > MAX_FILES) {
    return [`The change touches ${changes.length} files, over the limit of ${MAX_FILES}. Leave out generated files.`];
  }
  if (total > MAX_CHANGE_BYTES) {
    const largest = written.reduce((most, change) => (sizeOf(change) > sizeOf(most) ? change : most));
    return [`The change is over the limit of ${megabytes(MAX_CHANGE_BYTES)}; its largest file is ${named(largest)}.`];
  }
  const malformed = sentences(changes, ({ path }) => pathFault(path));
  if (malformed.length > 0) return malformed;

  const protection = protectionOf(rules);
  const ofAny = [
    protectedPath(protection, rules.offered),
    duplicate(changes),
    ...(rules.research ? [productionCode] : []),
  ];
  const onGitHub = rules.local ? [] : [lfs(rules.attributes)];
  const ofWritten = [clash(written), link(written, protection), content, ...onGitHub, addedSecret(changes, rules)];
  const byKind: Guard<Change> = (change) => {
    if ("content" in change) return firstOf(ofWritten, change);
    return "commit" in change && !rules.local ? "is a submodule, which Ralph does not move on GitHub" : undefined;
  };
  return sentences(changes, (change) => firstOf([...ofAny, byKind], change));
}

function firstOf<Kind>(guards: Guard<Kind>[], change: Kind): string | undefined {
  return guards.reduce<string | undefined>((cause, guard) => cause ?? guard(change), undefined);
}

function sentences(changes: Change[], guard: Guard<Change>): string[] {
  const all = new Set<string>();
  for (const change of changes) {
    const cause = guard(change);
    if (cause) all.add(`${named(change)} ${cause}.`);
  }
  const more = all.size - MAX_REFUSALS;
  return [...[...all].slice(0, MAX_REFUSALS), ...(more > 0 ? [`More files are refused: ${more} besides these.`] : [])];
}

const named = ({ path }: Change): string => `\`${clip(redactSecrets(path), 200).replace(/[`\p{Cc}]/gu, "?")}\``;
const megabytes = (bytes: number): string => `${bytes / 1024 / 1024} MB`;
const sizeOf = ({ content }: Written): number =>
  Math.floor((content.length * 3) / 4) - (content.endsWith("==") ? 2 : content.endsWith("=") ? 1 : 0);

/** One character for each byte, which is all that a search for ASCII needs. */
function bytesOf(change: Written): string | undefined {
  try {
    return atob(change.content);
  } catch {
    return undefined;
  }
}

function protectedPath(protection: (path: string) => string | undefined, offered: string[] = []): Guard<Change> {
  return ({ path }) => {
    const why = offered.includes(path) ? undefined : protection(path);
    return why && `is protected, because ${why}. Leave it as it is`;
  };
}

function duplicate(changes: Change[]): Guard<Change> {
  const last = new Map(changes.map((change, index) => [change.path, index]));
  const twice = new Set(changes.filter(({ path }, index) => last.get(path) !== index).map(({ path }) => path));
  return ({ path }) => (twice.has(path) ? "is in the change twice" : undefined);
}

const productionCode: Guard<Change> = ({ path, mode }) =>
  (DOCUMENT.test(path) || ILLUSTRATION.test(path)) && !BUILD_TEXT.test(path) && mode !== "120000"
    ? undefined
    : "is not a document, and research may change only documents, specs and task lists";

function clash(written: Written[]): Guard {
  const files = new Map(written.map((change) => [caseless(change.path), change]));
  return ({ path }) => {
    const twin = files.get(caseless(path));
    if (twin && twin.path !== path) return `is the same file as ${named(twin)} on macOS and Windows`;
    const file = parentsOf(caseless(path))
      .map((parent) => files.get(parent))
      .find(Boolean);
    return file && `needs a folder where the change puts the file ${named(file)}`;
  };
}

function link(written: Written[], protection: (path: string) => string | undefined): Guard {
  const links = written.filter((change) => change.mode === "120000");
  const targets = new Map(links.map((change) => [canonical(change.path), targetOf(change)]));
  return ({ path, mode }) => {
    if (mode !== "120000") return undefined;
    const destination = destinationOf(path, targets);
    if (destination === undefined) return "is a link that leads out of the repository, or nowhere";
    const barred = destination !== "" && (pathFault(destination) ?? protection(destination));
    return barred ? "is a link to a protected path" : undefined;
  };
}

function targetOf(change: Written): string {
  const bytes = sizeOf(change) > MAX_PATH_BYTES ? "" : (bytesOf(change) ?? "");
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

function lfs(attributes: string): Guard {
  const inLfs = lfsMatcherOf(attributes);
  return (change) => {
    if (inLfs(change.path)) return "belongs in Git LFS, which Ralph cannot write to";
    const isPointer = bytesOf(change)?.startsWith("version https://git-lfs.github.com/spec/");
    return isPointer ? "points into Git LFS, which Ralph cannot write to" : undefined;
  };
}

const content: Guard = (change) => {
  if (sizeOf(change) > MAX_FILE_BYTES) return `is over the limit of ${megabytes(MAX_FILE_BYTES)} for one file`;
  return bytesOf(change) === undefined ? "has content that is not valid base64" : undefined;
};

/** A secret is not added when the file held it before, or a file that the change deletes did, as in a rename. */
function addedSecret(changes: Change[], { secretsBefore = () => undefined }: Rules): Guard {
  const deleted = changes.filter(({ mode }) => mode === "deleted").map(({ path }) => path);
  return (change) => {
    const [inName, inFile] = [findSecrets(change.path), secretsInFile(bytesOf(change) ?? "")];
    if (inName.length + inFile.length === 0) return undefined;
    let added = inName.length > 0 && !secretsBefore(change.path) ? [...inName, ...inFile] : inFile;
    const likeliest = deleted.toSorted((a, b) => sharedEnd(b, change.path) - sharedEnd(a, change.path));
    for (const source of [change.path, ...likeliest.slice(0, MAX_RENAME_SOURCES)]) {
      if (added.length === 0) break;
      const held = (secretsBefore(source) ?? []).map((value) => ({ kind: "", value }));
      added = unmatched(added, held, ({ value }) => value);
    }
    return added[0] && `holds what looks like ${added[0].kind}. Read it from the environment instead`;
  };
}

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}
