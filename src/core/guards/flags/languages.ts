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
  /** The runner finds tests in whatever is compiled with them, so a file's name is only a habit. */
  anyName?: boolean;
  comment: "//" | "#";
  /** What counts as code even in a comment. */
  annotation?: string;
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
    test: /(?<![\w.$])(?:Deno\.)?(?:[xf]?(?:it|test|specify)|[a-z]\w{0,30}Test(?=\(["'`]))(?:\.(?!describe|step|before|after|use|extend)\w{1,12}){0,3}(?:\)?\s{0,9}\(\s{0,80}(["'`][^"'`]{0,300})|(?<=each|for|If)\b)/dg,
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
    extension: /\.java$/,
    testFile: /(?:(?:^|\/)Test[^/]*|Tests?|TestCase|IT)\.java$/,
    testFolder: /(?:^|\/)src\/\w*[tT]est\//,
    comment: "//",
    longQuotes: ['"""'],
    test: /(?:@(?:Parameterized|Repeated)?Test\b[^;]{0,400}?\bvoid |\bpublic void (?=test))(\w+)/dg,
    assertion: /\b(?:assert\w{0,30}|verify\w{0,30}|fail|andExpect)\s?[(<{]|\bassert /g,
  },
  kotlin: {
    extension: /\.kt$/,
    testFile: /(?:(?:^|\/)Test[^/]*|Tests?|TestCase|IT|Spec)\.kt$/,
    testFolder: /(?:^|\/)(?:src\/\w*[tT]est|tests?)\//,
    anyName: true,
    comment: "//",
    longQuotes: ['"""'],
    test: /(?:@\[?(?:Parameterized|Repeated)?Test\b[^;]{0,400}?\bfun |(?<![\w.])[xf]?(?:test|it|should|expect|scenario|[tT]hen)\((?=")|^[ \t]{1,40}(?="_{1,300}"(?:\.config\([^()\n]{0,200}\))? (?:in )?\{))(\w+|["`][^"`\n]{1,300})/dgm,
    assertion:
      /\b(?:assert\w{0,30}|(?:co)?[vV]erify\w{0,30}|fail|expectThat|should(?:Not)?Throw\w{0,20})\s?[(<{]|(?<=^[ \t]{0,80})(?!import )\S[^\n]{0,200}?[ .]should(?:[A-Z]\w{0,40}| )/gm,
  },
  csharp: {
    extension: /\.cs$/,
    testFile: /(?:Tests?|Specs?|Facts)\.cs$/,
    testFolder: /(?:^|[/.])(?:[tT]ests?|\w{1,40}Tests|Specs)\//,
    anyName: true,
    comment: "//",
    longQuotes: ['"""'],
    test: /[[,] ?(?:\w{0,30}(?:Fact|Theory)|Test|TestCase(?:Source)?|(?:Data)?TestMethod)[\](,][^;]{0,1000}?\b(?:void|Task|ValueTask|public (?!async)\w{1,30}) (\w+)\(/dg,
    assertion:
      /\b\w{0,20}Assert\.\w{1,40}[(<]|(?<=^[ \t]{0,80})\S[^\n]{0,200}?\.(?:Should\w{0,30}|Verify\w{0,20})[(<]/gm,
  },
  php: {
    extension: /\.php$/,
    testFile: /(?:Test|Cest|Spec)\.php$/,
    testFolder: /(?:^|\/)tests?\//i,
    comment: "//",
    annotation: String.raw`@(?:test|requires|doesNotPerformAssertions)\b`,
    longQuotes: [],
    test: /(?:(?:@test\b|#\[Test\])[^;{]{0,400}?\bfunction |(?<!(?:private|protected) )\bfunction (?=test|it_)|(?<![\w>:$])(?:it|test)\((?=["']))(\w+|["'][^"'\n]{0,300})/dg,
    assertion: /\b(?:assert\w{0,40}|expect(?:Exception\w{0,20}|s)?)\(|(?<=this->|self::)fail\(/g,
  },
  swift: {
    extension: /\.swift$/,
    testFile: /(?:Tests?|Spec)\.swift$/,
    testFolder: /(?:^|\/)\w{0,60}Tests\//,
    anyName: true,
    comment: "//",
    longQuotes: ['"""'],
    test: /(?:@Test\b[^{]{0,600}?\bfunc |(?<!private |static )\bfunc (?=test\w{0,200}\(\))|(?<![\w.])[xf]?it\((?="))(\w+|["`][^"`\n]{0,300})/dg,
    assertion:
      /(?:\b(?:XCT(?:Assert\w{0,30}|Fail|Unwrap)|[aA]ssert\w{1,40}|Issue\.record)|#require|#?\bexpect(?:[A-Z]\w{0,40})?)\(/g,
  },
  elixir: {
    extension: /\.exs?$/,
    testFile: /_test\.exs$/,
    comment: "#",
    longQuotes: ['"""'],
    test: /(?<![\w.:@])(?:test|property|doctest)[ (]("[^"\n]{0,300}|[A-Z][\w.]*)/dg,
    assertion: /(?<![\w.:])(?:(?:assert|refute)\w{0,30}|flunk)\b/g,
  },
  cpp: {
    extension: /\.(?:cc?|cpp|cxx|hh?|hpp)$/,
    testFile: /(?:(?:^|\/)tests?(?:[_-][^/]*)?|[_.-](?:unit)?(?:tests?|spec)|Tests?)\.(?:cc?|cpp|cxx)$/,
    testFolder: /(?:^|\/)(?:unit_?)?tests?\//i,
    anyName: true,
    comment: "//",
    longQuotes: [],
    test: /\b(?:(?:TYPED_)?TEST(?:_[FP])?|(?:TEMPLATE_)?TEST_CASE\w{0,12}|SCENARIO|BOOST_\w{1,12}_TEST_CASE)\(\s{0,80}(?:\w{1,99},\s{0,80})?("[^"\n]{0,300}|\w+)/dg,
    assertion:
      /\b(?:(?:EXPECT|ASSERT|TEST_ASSERT|(?:BOOST_)?(?:CHECK|REQUIRE))(?:_\w{1,30})?|BOOST_TEST|FAIL|ADD_FAILURE|(?:static_)?assert) ?\(/g,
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
  /(?:^|\/)(?:conftest\.py|(?:spec|test)_helper\.(?:rb|exs)|(?:(?:jest|vitest)\.setup|setupTests)\.[cm]?[jt]s)$/;

const NEVER_RUN =
  /(?:^|\/)(?:node_modules|testdata|_{0,2}fixtures_{0,2}|[._]?(?:disabled|skip(?:ped)?|ignored?|quarantined?|archived?|old|bak))\//i;

/** How surely a test runner discovers the tests in a file: 2 by its name, 1 by its folder or its language, 0 not at all. */
export function discoveryLevel(path: string): 0 | 1 | 2 {
  const name = languageOf(path);
  if (!name || NEVER_RUN.test(path)) return 0;
  const language: Language = LANGUAGES[name];
  if (language.testFile.test(path) && !/(?:^|\/)src\/(?:\w*M|m)ain\/.*\.(?:java|kt)$/.test(path)) return 2;
  return language.inline || language.testFolder?.test(path) ? 1 : 0;
}
