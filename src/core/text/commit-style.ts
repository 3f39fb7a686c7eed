import { clip } from "./sanitize.ts";

/** How a repository writes the first line of a commit. */
export interface CommitStyle {
  /** The kind of prefix that its subjects have, if they have one. */
  shape?: keyof typeof SHAPES;
  /** A prefix that suits housekeeping. There is none for a ticket, as it would be someone else's. */
  prefix?: string;
  /** The types that the history, or the linter, shows to be allowed. */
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
const CONVENTIONAL = /^(?:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(?:\([^()]+\))?!?: /;
/** Prefixes that start no release, the most fitting first. */
const HOUSEKEEPING = ["chore", "misc", "maint", "🔧", ":wrench:", "build", "ci", "refactor", "style", "docs", "test"];
const MAX_SUBJECT = 72;
/** With fewer commits than this, a type that none of them has may still be allowed. */
const ENOUGH_COMMITS = 10;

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
  const capitals = parts.filter(({ rest }) => /^\p{Lu}/u.test(rest)).length;
  return {
    shape,
    types: [...prefixes.map(typeOf), ...(allowedTypes(config) ?? [])],
    prefix: shape === "ticket" ? undefined : shape === "type" ? typeFor(prefixes, config) : forHousekeeping(prefixes),
    lowerCase:
      config === undefined ? 2 * capitals <= parts.length : parts.length < ENOUGH_COMMITS || capitals < parts.length,
    maxLength:
      Number(/header-max-length\W{1,20}\w[\w.]{0,40}\W{1,20}always\W{1,20}(\d\d+)/.exec(config ?? "")?.[1]) ||
      undefined,
  };
}

/** `text` as a subject in that style. The pull request's `title` may show a style, or a ticket, that the base does not. */
export function subjectIn(style: CommitStyle, text: string, title: string): string {
  const shown: CommitStyle = CONVENTIONAL.test(title) ? { shape: "type", prefix: "chore: ", lowerCase: true } : {};
  const { shape, prefix, lowerCase, maxLength = MAX_SUBJECT } = style.shape ? style : shown;
  if (!shape) return clip(text, MAX_SUBJECT);
  // "Parser: accept dates" has the shape of a type, and no linter would take it for one.
  const isType = CONVENTIONAL.test(text) || !CONVENTIONAL.test(prefix ?? "") || style.types?.includes(typeOf(text));
  const own = shape === "type" && !isType ? { prefix: "", rest: text } : split(text, shape);
  const lead = own.prefix || (prefix ?? split(title, shape).prefix);
  const rest = own.rest
    .replace(/\.+$/, "")
    .replace(/^\p{Lu}\S*/u, (word) => (lead && lowerCase ? word.toLowerCase() : word));
  return clip(lead + rest, Math.min(maxLength, MAX_SUBJECT));
}

const shapeOf = (subject: string) =>
  (Object.keys(SHAPES) as (keyof typeof SHAPES)[]).find((shape) => SHAPES[shape].test(subject));

const typeOf = (subject: string) => subject.split(/[(!:]/, 1)[0] ?? "";

function split(subject: string, shape: keyof typeof SHAPES) {
  const prefix = SHAPES[shape].exec(subject)?.[0] ?? "";
  return { prefix, rest: subject.slice(prefix.length) };
}

/** A scope is kept only where every commit has one. */
function typeFor(prefixes: string[], config?: string): string {
  const isScoped = prefixes.length > 1 && prefixes.every((prefix) => prefix.includes("("));
  const used = isScoped ? prefixes : prefixes.map((prefix) => prefix.replace(/\(.*\)/, ""));
  const mayGuess = prefixes.length < ENOUGH_COMMITS && prefixes.every((prefix) => CONVENTIONAL.test(prefix));
  const scope = (isScoped && /\(.*\)/.exec(commonest(used) ?? "")?.[0]) || "";
  const types = allowedTypes(config) ?? (mayGuess ? ["chore"] : undefined);
  return forHousekeeping(types?.map((type) => `${type}${scope}: `) ?? used) ?? "chore: ";
}

/** The list in commitlint's `type-enum` rule, be it in JavaScript, JSON or YAML. */
function allowedTypes(config = ""): string[] | undefined {
  const list = /type-enum\W{1,20}\w[\w.]{0,40}\W{1,20}always['"]?[\s,-]*(?:\[([^\]]*)|((?:-? ?\w+\s+- )+\w+))/.exec(
    config,
  );
  return (list?.[1] ?? list?.[2])?.replace(/\/\/.*/g, "").match(/\w+/g) ?? undefined;
}

function forHousekeeping(prefixes: string[]): string | undefined {
  const starting = (word: string) => prefixes.filter((one) => one.replace("[", "").toLowerCase().startsWith(word));
  return commonest(HOUSEKEEPING.map(starting).find((found) => found.length) ?? prefixes);
}

function commonest<Value>(values: Value[]): Value | undefined {
  const count = (value: Value) => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a))[0];
}
