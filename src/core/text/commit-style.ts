import { clip } from "./sanitize.ts";

/** How a repository writes the first line of a commit. */
export interface CommitStyle {
  /** The kind of prefix that its subjects have, if they have one. */
  shape?: keyof typeof SHAPES;
  /** A prefix that suits housekeeping. There is none for a ticket, as it would be someone else's. */
  prefix?: string;
  /** For Conventional Commits: the types that are allowed. */
  types?: string[];
  lowerCase?: boolean;
  maxLength?: number;
}

const SHAPES = {
  ticket: /^(?:\[[A-Z][A-Z\d]+-\d+\]|[A-Z][A-Z\d]+-\d+):? /,
  type: /^[\w./-]+(?:\([^()]+\))?!?: /,
  tag: /^\[[\w ./-]+\]:? /,
  emoji: /^(?::\w+:|\p{Extended_Pictographic}\uFE0F?) /u,
};
const ANGULAR_TYPES = ["build", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"];
const USUAL_TYPES = ["chore", ...ANGULAR_TYPES];
/** Prefixes that start no release, the most fitting first. */
const HOUSEKEEPING = ["chore", "misc", "maint", "🔧", ":wrench:", "build", "ci", "refactor", "style", "docs", "test"];
const MAX_SUBJECT = 72;
const MAX_TYPES = 100;
/** Fewer commits than this do not show what is forbidden. */
const ENOUGH_COMMITS = 10;
/** Where a smaller share of the commits has the prefix, no linter holds people to it. */
const ENFORCED = 0.9;

/** The names of the files in which linters of Conventional Commits are set up. */
export const LINT_CONFIG =
  /^(?:\.commitlintrc(?:\.\w+)?|commitlint\.config\.\w+|\.?cz\.\w+|cog\.toml|committed\.toml)$/;

/** From the latest commits' messages, and the text of a linter's settings if there are any. */
export function commitStyleOf(messages: string[], config?: string): CommitStyle {
  const subjects = messages
    .map((text) => text.split("\n", 1)[0] ?? "")
    .filter((line) => !/^(?:Merge|Revert) /.test(line));
  const shapes = subjects.map(shapeOf);
  const shape = config === undefined ? commonest(shapes.filter(Boolean)) : "type";
  const alike = subjects.filter((_, at) => shapes[at] === shape);
  if (!shape || (config === undefined && 2 * alike.length < subjects.length)) return {};

  const parts = alike.map((subject) => split(subject, shape));
  const prefixes = parts.map(({ prefix }) => prefix.replace("!", ""));
  const isLong = subjects.length >= ENOUGH_COMMITS;
  const isEnforced = isLong && alike.length >= ENFORCED * subjects.length;
  const isConventional = config !== undefined || 2 * alike.filter(hasUsualType).length > alike.length;
  if (isLong && !isEnforced && !isConventional) return {};

  const capitals = parts.filter(({ rest }) => /^\p{Lu}/u.test(rest)).length;
  // Linters want lower case unless they are told otherwise.
  const lowerCase = config === undefined ? 2 * capitals <= parts.length : !isEnforced || capitals < parts.length;
  if (!isConventional) return { shape, lowerCase, prefix: shape === "ticket" ? undefined : forHousekeeping(prefixes) };

  const [allowed, seen] = [allowedTypes(config), prefixes.map(typeOf)];
  const types = allowed ?? [...USUAL_TYPES, ...seen];
  const type = forHousekeeping(allowed ?? (isEnforced ? seen : types));
  const scope = isLong && !isEnforced ? "" : scopeFor(type, prefixes);
  const maxLength = Number(
    /header-max-length\W{1,20}\w[\w.]{0,40}\W{1,20}always\W{1,20}(\d\d+)/.exec(config ?? "")?.[1],
  );
  return { shape, lowerCase, types, prefix: `${type}${scope}: `, maxLength: maxLength || undefined };
}

/** `text` as a subject in that style. The pull request's `title` may show a style, or a ticket, that the base does not. */
export function subjectIn(style: CommitStyle, text: string, title: string): string {
  const shown: CommitStyle = hasUsualType(title) ? commitStyleOf([], "") : {};
  const { shape, prefix, types, lowerCase, maxLength = MAX_SUBJECT } = style.shape ? style : shown;
  if (!shape) return clip(text, MAX_SUBJECT);
  // "Parser: accept dates" has the shape of a type, and no linter would take it for one.
  const own = types && !types.includes(typeOf(text)) ? { prefix: "", rest: text } : split(text, shape);
  const lead = own.prefix || (prefix ?? split(title, shape).prefix);
  const rest = own.rest
    .replace(/\.+$/, "")
    .replace(/^\p{Lu}\S*/u, (word) => (lead && lowerCase ? word.toLowerCase() : word));
  return clip(lead + rest, Math.min(maxLength, MAX_SUBJECT));
}

const shapeOf = (subject: string) =>
  (Object.keys(SHAPES) as (keyof typeof SHAPES)[]).find((shape) => SHAPES[shape].test(subject));

const typeOf = (subject: string) => subject.split(/[(!:]/, 1)[0] ?? "";

const hasUsualType = (subject: string) => SHAPES.type.test(subject) && USUAL_TYPES.includes(typeOf(subject));

function split(subject: string, shape: keyof typeof SHAPES) {
  const prefix = SHAPES[shape].exec(subject)?.[0] ?? "";
  return { prefix, rest: subject.slice(prefix.length) };
}

/** A scope is given only where every commit has one. */
function scopeFor(type: string | undefined, prefixes: string[]): string {
  if (prefixes.length < 2 || !prefixes.every((prefix) => prefix.includes("("))) return "";
  const model = commonest(prefixes.filter((prefix) => typeOf(prefix) === type)) ?? commonest(prefixes);
  return /\(.*\)/.exec(model ?? "")?.[0] ?? "";
}

/** The list in commitlint's `type-enum` rule, be it in JavaScript, JSON or YAML. */
function allowedTypes(config = ""): string[] | undefined {
  const list = /type-enum\W{1,20}\w[\w.]{0,40}\W{1,20}always['"]?[\s,-]*(?:\[([^\]]*)|((?:-? ?\w+\s+- )+\w+))/.exec(
    config,
  );
  const listed = (list?.[1] ?? list?.[2])
    ?.replace(/\/\/.*/g, "")
    .match(/\w+/g)
    ?.slice(0, MAX_TYPES);
  return listed ?? (config.includes("config-angular") ? ANGULAR_TYPES : undefined);
}

function forHousekeeping(prefixes: string[]): string | undefined {
  const starting = (word: string) => prefixes.filter((one) => one.replace("[", "").toLowerCase().startsWith(word));
  return commonest(HOUSEKEEPING.map(starting).find((found) => found.length) ?? prefixes);
}

function commonest<Value>(values: Value[]): Value | undefined {
  const count = (value: Value) => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a))[0];
}
