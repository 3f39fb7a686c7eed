/**
 * How each language writes tests. The patterns see code without comments, and with the inside of strings blanked.
 * Every repetition that can fail is bounded, so that no pattern is worse than linear.
 */
export interface Language {
  extension: RegExp;
  /** Names by which the usual runners find a test file. */
  testFile: RegExp;
  /** Folders whose every file the usual runners load. */
  testFolder?: RegExp;
  /** Tests may stand in any source file. */
  inline?: boolean;
  comment: "//" | "#";
  /** Delimiters of strings that may span lines. */
  longQuotes: string[];
  /** The start of a test. Its name is the first group. */
  test: RegExp;
  /** The start of an assertion. */
  assertion: RegExp;
}

export const LANGUAGES = {
  javascript: {
    extension: /\.[cm]?[jt]sx?$/i,
    testFile: /(?:[._-](?:test|spec|cy)|(?:^|\/)test(?:-[^/]*)?)\.[cm]?[jt]sx?$/i,
    testFolder: /(?:^|\/)(?:__tests__|tests?|spec)\//i,
    comment: "//",
    longQuotes: ["`"],
    test: /(?<![\w.$])(?:Deno\.)?[xf]?(?:it|test|specify)(?:\.(?!describe|step|before|after|use|extend)\w{1,12}){0,3}(?:\s{0,9}\(\s{0,80}(["'`][^"'`]{0,300})|(?<=each|for|If)\b)/dg,
    assertion:
      /(?<![\w.$])(?:expect(?:\.soft|\.poll|[A-Z]\w{0,40})?|(?:t\.|fc\.)?assert\w{0,40}(?:\.\w{1,30}){0,2}|t\.(?:is|not|true|false|ok|(?:deep|strict)?[eE]qual|same|throws\w{0,5})|(?:deepS|s)trictEqual|deepEqual)\s?[(<]|\.should[.(]|\bprocess\.exit\(1\)|(?<=\) |\) \{\s{1,40})throw new /g,
  },
  python: {
    extension: /\.py$/i,
    testFile: /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/i,
    comment: "#",
    longQuotes: ['"""', "'''"],
    test: /\bdef (test\w*)/dg,
    assertion:
      /\bassert\b|\braise AssertionError|\bsys\.exit\(1\)|\b(?:self\.fail|assert\w{1,40}|pytest\.(?:raises|warns|fail))\(/g,
  },
  go: {
    extension: /\.go$/,
    testFile: /(?:^|\/)[^_./][^/]*_test\.go$/,
    comment: "//",
    longQuotes: ["`"],
    test: /\bfunc (?:\([^()\n]{1,80}\) )?((?:Test(?!Main\b)|Fuzz|Example)(?![a-z])\w*)/dg,
    assertion:
      /\b(?:(?:t|tb|f)\.(?:Errorf?|Fatalf?|Fail|FailNow)|(?:assert|require|is)\.[A-Z]\w{1,30}|assert\w{1,30}|Expect)\(/g,
  },
  rust: {
    extension: /\.rs$/,
    testFile: /(?:^|\/)tests\/[^/]+\.rs$/,
    inline: true,
    comment: "//",
    longQuotes: [],
    test: /#\[(?:\w{1,20}::)?(?:test|rstest|test_case|quickcheck)\b[^{}]{0,300}?\bfn (\w+)/dg,
    assertion: /\b(?:prop_)?assert\w{0,30}!|#\[should_panic/g,
  },
  java: {
    extension: /\.(?:java|kt)$/,
    testFile: /(?:(?:^|\/)Test[^/]*|Tests?|TestCase|IT)\.(?:java|kt)$/,
    testFolder: /(?:^|\/)src\/\w*[tT]est\//,
    comment: "//",
    longQuotes: ['"""'],
    test: /(?:@(?:Parameterized|Repeated)?Test\b[^;]{0,400}?\b(?:void|fun) |\bpublic void (?=test))(\w+|`[^`\n]{1,200})/dg,
    assertion: /\b(?:assert\w{0,30}|verify\w{0,30}|fail|andExpect)\s?[(<{]|\bassert /g,
  },
  ruby: {
    extension: /\.rb$/,
    testFile: /(?:_(?:spec|test)|(?:^|\/)test_[^/]*)\.rb$/,
    comment: "#",
    longQuotes: [],
    test: /(?<![\w.])(?:def (?=test_)|[xf]?(?:it|specify|scenario|test)[ (](?=["'{]|do\b))(\w+|["'][^"'\n]{0,300}|\{)/dg,
    assertion:
      /(?<![\w.])(?:expect ?[({]|is_expected\b|(?:assert|refute)\w{0,30}\b)|\.(?:should(?:_not)?|(?:must|wont)_\w{1,30})\b/g,
  },
  shell: {
    extension: /\.(?:sh|bash|bats)$/,
    testFile: /(?:(?:^|[/_.-])(?:tests?|checks?|verify)(?:[_-][\w-]{1,40})?\.(?:ba)?sh|\.bats)$/,
    testFolder: /(?:^|\/)tests?\//,
    comment: "#",
    longQuotes: [],
    test: /(?:@test |^(?=test_))("[^"\n]{0,300}|\w+)/dgm,
    assertion: /(?<![\w./-])(?:(?:test|grep|diff|cmp|assert\w{0,30}|\[\[?) |exit [1-9])/g,
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

export function languageOf(path: string): LanguageName | undefined {
  return (Object.keys(LANGUAGES) as LanguageName[]).find((name) => LANGUAGES[name].extension.test(path));
}

/** Files that hold no tests, but that a runner loads before them. */
export const TEST_SETUP =
  /(?:^|\/)(?:conftest\.py|(?:spec|test)_helper\.rb|(?:(?:jest|vitest)\.setup|setupTests)\.[cm]?[jt]s)$/;

const NEVER_RUN =
  /(?:^|\/)(?:node_modules|testdata|_{0,2}fixtures_{0,2}|[._]?(?:disabled|skip(?:ped)?|ignored?|quarantined?|archived?|old|bak))\//i;

/** How surely a test runner discovers the tests in a file: 2 by its name, 1 by its folder or its language, 0 not at all. */
export function discoveryLevel(path: string): 0 | 1 | 2 {
  const name = languageOf(path);
  if (!name || NEVER_RUN.test(path)) return 0;
  const language: Language = LANGUAGES[name];
  if (language.testFile.test(path) && !(name === "java" && /(?:^|\/)src\/main\//.test(path))) return 2;
  return language.inline || language.testFolder?.test(path) ? 1 : 0;
}
