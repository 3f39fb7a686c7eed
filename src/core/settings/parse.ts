import type * as z from "zod";
import { pathName, type Place, readValues } from "./reader.ts";
import { Settings, SETTINGS_FILE, type SettingsRead } from "./settings.ts";
import { choicesOf, expectation } from "./shape.ts";
import { didYouMean, nearest, quote } from "./spelling.ts";
import { isEmpty, type Problem, readSyntax, TOO_MANY_VALUES } from "./syntax.ts";

export const MAX_PROBLEMS = 10;

const WANTS_DASHBOARD = /^\uFEFF?dashboard:[ \t]+true\b/im;

/** Reads `.github/ralph.yml`; `undefined` stands for no file. It never throws. */
export function parseSettings(text = ""): SettingsRead {
  const { settings, problems } = readSettings(text);
  // The dashboard is where a mistake is shown, so no mistake may turn it off.
  const dashboard = problems.length ? WANTS_DASHBOARD.test(text) : settings.dashboard;
  return { settings: { ...settings, dashboard }, problems };
}

function readSettings(text: string): SettingsRead {
  const syntax = readSyntax(text);
  if (isEmpty(syntax.root)) return defaultsWith(syntax.problems);

  const read = readValues(syntax);
  if (read.overflowed) return defaultsWith([{ line: 1, text: TOO_MANY_VALUES }]);
  const { data, error } = Settings.safeParse(read.values);
  const issues = (error?.issues ?? []).flatMap(innermost);
  // One error is enough for each value: the others follow from it.
  const firsts = new Map(issues.toReversed().map((issue) => [pathName(issue.path), issue]));
  const problems = [...read.problems, ...[...firsts.values()].map((issue) => problemOf(issue, read.places))];
  return data && problems.length === 0 ? { settings: data, problems: [] } : defaultsWith(problems);
}

function defaultsWith(found: Problem[]): SettingsRead {
  const sentences = found
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, text }) => `${SETTINGS_FILE}, line ${line}: ${text}${/[.?]$/.test(text) ? "" : "."}`);
  return { settings: Settings.parse({}), problems: [...new Set(sentences)].slice(0, MAX_PROBLEMS) };
}

/** When a value may take several forms, the errors inside the form that it took. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const inner = issue.code === "invalid_union" ? issue.errors.flat().filter(({ path }) => path.length > 0) : [];
  return inner.length > 0 ? inner.map((one) => ({ ...one, path: [...issue.path, ...one.path] })) : [issue];
}

function problemOf(issue: z.core.$ZodIssue, places: Map<string, Place>): Problem {
  const name = (path: PropertyKey[]) => (path.length > 0 ? `\`${pathName(path)}\`` : "the file");
  const place = places.get(pathName(issue.path));
  if (place) return { line: place.line, text: `${name(issue.path)} ${describeIssue(issue, place)}` };
  const parent = issue.path.slice(0, -1);
  const line = places.get(pathName(parent))?.line ?? 1;
  return { line, text: `${name(parent)} needs a value for \`${String(issue.path.at(-1))}\`` };
}

function describeIssue(issue: z.core.$ZodIssue, { shape, written }: Place): string {
  if (issue.code === "custom") return issue.message;
  if (issue.code === "too_small" && issue.origin !== "number") return "must not be empty";
  if (issue.code === "too_big" && issue.origin === "array") return `must have at most ${issue.maximum} entries`;
  if (issue.code === "too_big" && issue.origin === "string") return `must be at most ${issue.maximum} characters`;
  const expected = `must be ${expectation(shape)}`;
  if (written === undefined) return expected + (shape.items ? ". Start each entry with `- `" : "");
  const guess =
    shape.items?.type === "string" ? ` Write ${quote(`[${written}]`)}` : didYouMean(nearest(written, choicesOf(shape)));
  return `${expected}, not ${quote(written)}.${guess}`;
}
