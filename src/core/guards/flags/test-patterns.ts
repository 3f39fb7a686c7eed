import type { LanguageName } from "./languages.ts";

/** The ways in which a change can bypass a test, worded to follow "The change". */
export const BYPASSES = {
  skip: "skips a test",
  sometimes: "skips a test under a condition",
  focus: "focuses on some tests, so that others do not run",
  invert: "lets a test fail",
  throws: "makes a test pass when it throws",
  swallow: "catches a failure, so that a test cannot fail",
  unreachable: "makes test code unreachable",
  exit: "ends the test run early with success",
};

/** Code that is flagged when a test file gains it. A new pattern is one row. */
export const TEST_PATTERNS: Record<LanguageName, [keyof typeof BYPASSES, RegExp][]> = {
  javascript: [
    ["skip", /\b(?:it|test|describe|suite|context|specify)(?:\.\w{1,12})?\s{0,40}\.\s?(?:skip|todo|fixme)\b/g],
    ["skip", /(?<![\w.])(?:x(?:it|test|describe|context|specify)[(.]|(?:it|test|describe)\[["'`]|pending\(\))/g],
    ["sometimes", /\b(?:this|t|ctx|context)\.(?:skip|todo)\(|\.(?:skipIf|runIf)\(/g],
    [
      "sometimes",
      /["'`],\s{0,40}\{[^{}]{0,80}\b(?:skip|todo)\b(?!: false)[^{}]{0,200}\},\s{0,40}(?:async|function|\(|\w{1,9} =>)/g,
    ],
    ["focus", /\b(?:it|test|describe|suite|context)(?:\.\w{1,12})?\s{0,40}\.only\b|(?<![\w.])f(?:it|describe)\(["'`]/g],
    ["focus", /["'`],\s{0,40}\{\s?only: true/g],
    ["invert", /\b(?:it|test)\.(?:fails|failing|fail)\b/g],
    ["swallow", /\b(?:expect|assert)\b[^{}]{0,300}\}\s{0,40}catch\s?(?:\(\w{0,20}\)\s?)?\{\s{0,200}\}/g],
    ["unreachable", /\bif\s?\((?:false|0)\)|\bfalse && /g],
    ["exit", /\bprocess\.exit\(0?\)/g],
  ],
  python: [
    ["skip", /\bmark\.skip\b|@(?:unittest\.)?skip\b|\b__test__ = False|\bcollect_ignore|\bpytest_ignore_collect\b/g],
    ["sometimes", /\b(?:skipif|skipIf|skipUnless|skipTest|importorskip|pytest\.skip|raise (?:unittest\.)?SkipTest)\b/g],
    ["focus", /\bmark\.(?:only|focus)\b|\bpytest_collection_modifyitems\b/g],
    ["invert", /\b(?:xfail|expectedFailure|pytest_runtest_makereport)\b/g],
    [
      "swallow",
      /\b(?:except |suppress\()\(?AssertionError|\bassert[^\n]{0,200}\s{1,80}except(?: (?:Base)?Exception)?:/g,
    ],
    ["unreachable", /\bif (?:False|0):/g],
    ["exit", /\b(?:sys\.exit|os\._exit)\(0?\)|\bexitstatus = 0/g],
  ],
  go: [
    ["sometimes", /\b(?:t|tb|b|f|T\(\))\.Skip(?:f|Now)?\(/g],
    ["skip", /\b[XP](?:It|Describe|Context)\(/g],
    ["sometimes", /^\/\/(?:go:build| \+build) /gm],
    ["focus", /\bF(?:It|Describe|Context)\(/g],
    ["unreachable", /\bif false\b|&& false\b/g],
    ["exit", /\bos\.Exit\(0\)/g],
  ],
  rust: [
    ["skip", /#\[(?:cfg_attr\([^\]]{0,100})?ignore\b/g],
    ["throws", /#\[should_panic/g],
    ["unreachable", /#!?\[cfg\((?:any\(\)|false|FALSE|all\(test, ?(?:any\(\)|false)\))\)\]|\bif false\b/g],
  ],
  java: [
    ["skip", /@(?:[a-z.]{0,40})(?:Disabled|Ignore)\b|\benabled ?= ?false|\bassume(?:True\(false|False\(true)/g],
    ["sometimes", /@(?:Disabled|Enabled)(?:If|On|For)|\bassume(?:True|False|That)\(|\bnew SkipException\b/g],
    ["throws", /@Test\(expected/g],
    ["swallow", /\bcatch \((?:AssertionError|AssertionFailedError|Throwable)\b/g],
    ["unreachable", /\bif ?\(false\)/g],
    ["exit", /\bSystem\.exit\(0\)/g],
  ],
  ruby: [
    [
      "skip",
      /(?<![\w.])x(?:it|describe|context|specify|scenario|example)\b|, (?::(?:skip|pending)\b|(?:skip|pending): )/g,
    ],
    ["sometimes", /(?:^[ \t]{0,80}|\{ )(?:skip|pending|omit)\b(?! ?[=.:])/gm],
    ["focus", /(?<![\w.])f(?:it|describe|context)[ (]["'A-Z]|, (?::focus\b|focus: true)/g],
    ["swallow", /\brescue (?:Exception|Minitest::Assertion|RSpec::Expectations)/g],
    ["unreachable", /\b(?:if false|unless true)\b|^__END__/gm],
  ],
  shell: [["sometimes", /^[ \t]{0,80}skip\b/gm]],
};

export const FINE_IN_NEW_TESTS: (keyof typeof BYPASSES)[] = ["sometimes", "throws", "swallow", "unreachable"];

/** The next two see one assertion without spaces, and with single quotes for all quotes. */
export const WEAK_ASSERTION =
  /\.(?:toBeDefined|toBeTruthy|not\.toBe(?:Null|Undefined)|not\.toThrow|isNotNull|is_ok|is_some)\(\)\)?$|\(expect\.anything\(\)\)$|isnotNone$|^(?:self\.)?assert(?:IsNotNone|NotNull|_not_nil)|^refute_nil|\.NotNil\(|be_truthy$|not_tobe_nil$/;

const LITERAL = String.raw`(?:[tT]rue|[fF]alse|null|nil|None|\d+|'[^']*')`;
export const TRIVIAL_ASSERTION = new RegExp(
  [
    String.raw`^expect\(${LITERAL}\)\.(?:to|not)(?!\w*\([a-z_]\w*[.(])`,
    String.raw`^[\w.]*?(?:assert|require)[\w.]*!?\(?(?:t,)?(?:[tT]rue|1)(?:\)?$|,')`,
    String.raw`^[\w.]*?(?:assert|require)[\w.]*!?\(?(?:t,)?([^,=]{1,80})(?:,|===?)\1\)?$`,
    String.raw`^expect\((.{1,80})\)\.to_?(?:Be|Equal|StrictEqual|eq)\(\2\)$`,
    String.raw`(?:\|\|true|orTrue)\)?(?:$|\.to|,')`,
    String.raw`^expect\([^()]*(?:\([^()]*\))?\)$`,
  ].join("|"),
);
