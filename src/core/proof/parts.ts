import { readJson } from "../formats/versions.ts";

/** A kind of file that holds both source and tests, or a runner's settings among others. */
export interface Splitter {
  /** The two parts, in a form that is only good for comparing. */
  split(text: string): { source: string; tests: string };
  /** The source of the first text with the tests of the second. */
  combine(source: string, tests: string): string;
}

type Range = [start: number, end: number];

/** For files whose tests are whole stretches of text. */
function byRanges(rangesIn: (text: string) => Range[]): Splitter {
  const cut = (text: string) => {
    const ranges = rangesIn(text);
    const starts = [0, ...ranges.map(([, end]) => end)];
    const source = starts.map((start, at) => text.slice(start, ranges[at]?.[0]));
    return { source, tests: ranges.map((range) => `${text.slice(...range).trimEnd()}\n`).join("") };
  };
  return {
    split(text) {
      const { source, tests } = cut(text);
      return { source: source.flatMap((piece) => piece.trim() || []).join("\n"), tests };
    },
    combine(source, tests) {
      const pieces = cut(source).source;
      // In the place of the last stretch, where all that the tests may use has been defined.
      const after = pieces.length > 1 ? pieces.pop() : "";
      return `${pieces.join("")}\n${cut(tests).tests}${after}`;
    },
  };
}

const matching = (pattern: RegExp): Splitter =>
  byRanges((text) => [...text.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]));

const PYTEST_SECTION = /^\[tool[.:]pytest\b.*\r?\n?(?:(?!\[).*\r?\n|(?!\[).+$)*/gm;
const MAKE_TEST_RULE = /^(?:tests?|check)[\w-]{0,40} ?:(?!=).*\r?\n?(?:\t.*\r?\n?)*/gm;

/** Comments, strings and characters, so that the brackets and attributes in them are passed over. */
const RUST_TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|\b[bc]?r(#*)"[^]*?(?:"\1|$(?![^]))|"(?:\\[^]|[^\\"])*"?|'(?:\\.[^'\n]{0,8}|[^\\'])'|(#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b))|[{}[\];]/gmu;

/** The items at the top level of a Rust file that are marked `#[cfg(test)]` or `#[test]`. */
function rustTestsIn(text: string): Range[] {
  const ranges: Range[] = [];
  let [depth, endOfItem, isTest] = [0, 0, false];
  for (const { 0: token, 2: mark, index } of text.matchAll(RUST_TOKEN)) {
    if (mark && depth === 0) isTest = true;
    if (mark || token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth--;
    const end = index + token.length;
    // A file's own `//!` comments and `#![…]` attributes belong to no item.
    const isHeader = token.startsWith("//!") || (token === "]" && !isTest && /^\s*#!/.test(lineBefore(text, index)));
    const endsItem = token === ";" || (token === "}" && text[end] !== ";");
    if (depth > 0 || !(endsItem || isHeader)) continue;
    if (isTest) ranges.push([endOfItem, end]);
    [endOfItem, isTest] = [end, false];
  }
  return ranges;
}

const lineBefore = (text: string, at: number): string => text.slice(text.lastIndexOf("\n", at) + 1, at);

type Fields = Record<string, unknown>;
const fieldsOf = (value: unknown): Fields => (typeof value === "object" ? { ...value } : {});
const only = (fields: Fields, wanted: (name: string) => boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => wanted(name)));

function packageParts(text: string) {
  const fields = fieldsOf(readJson(text.replace(/^\uFEFF/, "")));
  const isRunner = (name: string) => /^(?:jest|mocha|ava|tap|vitest|jasmine|nyc|c8)$/.test(name);
  const isTestScript = (name: string) => /^(?:pre|post)?(?:tests?|unit|spec|e2e)(?:$|[:_-])/.test(name);
  const part = (isTests: boolean) => ({
    ...only(fields, (name) => isRunner(name) === isTests),
    scripts: only(fieldsOf(fields.scripts), (name) => isTestScript(name) === isTests),
  });
  return { source: part(false), tests: part(true) };
}

const PACKAGE_JSON: Splitter = {
  split(text) {
    const { source, tests } = packageParts(text);
    return { source: JSON.stringify({ ...source, devDependencies: undefined }), tests: JSON.stringify(tests) };
  },
  combine(sourceText, testsText) {
    const [{ source }, { tests }] = [packageParts(sourceText), packageParts(testsText)];
    return `${JSON.stringify({ ...source, ...tests, scripts: { ...source.scripts, ...tests.scripts } }, null, 2)}\n`;
  },
};

const SPLITTERS: [RegExp, Splitter][] = [
  [/\.rs$/, byRanges(rustTestsIn)],
  [/(?:^|\/)package\.json$/, PACKAGE_JSON],
  [/(?:^|\/)(?:pyproject\.toml|setup\.cfg)$/, matching(PYTEST_SECTION)],
  [/(?:^|\/)(?:GNU)?makefile$/i, matching(MAKE_TEST_RULE)],
];

export const splitterOf = (path: string): Splitter | undefined => SPLITTERS.find(([name]) => name.test(path))?.[1];

/** The start of a test in a source file, by the file's extension. Doctests count. */
const INLINE_TESTS: [RegExp, RegExp][] = [
  [/\.rs$/, /#\[(?:\w+::)?test\b|^[ \t]*\/\/[/!] ```/gm],
  [/\.py$/, /^[ \t]*>>> /gm],
  [/\.ex$/, /^[ \t]*iex> /gm],
  [/\.zig$/, /^test\b/gm],
  [/\.[cm]?[jt]sx?$/, /\bimport\.meta\.vitest\b/g],
];

export const mayHoldTests = (path: string): boolean => INLINE_TESTS.some(([name]) => name.test(path));

export function countInlineTests(path: string, text: string): number {
  const start = INLINE_TESTS.find(([name]) => name.test(path))?.[1];
  return (start && text.match(start)?.length) ?? 0;
}
