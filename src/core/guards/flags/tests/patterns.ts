import { anyOf } from "../../../text/patterns.ts";
import type { LanguageName } from "../languages.ts";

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

/** Code that is flagged when a test file gains it. A new pattern is one row. One marked `text` sees into strings. */
export type Row = [kind: keyof typeof BYPASSES, pattern: RegExp, view?: "text"];

const JUNIT: Row[] = [
  ["skip", /@(?:[a-z.]{0,40})(?:Disabled|Ignore)\b|\benabled ?= ?false|\bassume(?:True\(false|False\(true)/g],
  ["sometimes", /@(?:Disabled|Enabled)(?:If|On|For)|\bassume(?:True|False|That)\(|\bnew SkipException\b/g],
  ["throws", /@Test\(expected/g],
  ["swallow", /\bcatch \((?:AssertionError|AssertionFailedError|Throwable)\b/g],
  ["unreachable", /\bif ?\(false\)/g],
  ["exit", /\bSystem\.exit\(0\)/g],
];

export const TEST_PATTERNS: Record<LanguageName, Row[]> = {
  javascript: [
    [
      "skip",
      /(?<![?:] )\b(?:it|test|describe|suite|context|specify)(?:\.\w{1,12})?\s{0,40}\.\s?(?:skip|todo|fixme)\b(?!\([!(a-z][^\n]{0,120}, ["'`])/g,
    ],
    [
      "sometimes",
      /[?:] (?:it|test|describe|suite)\.skip\b|\b(?:it|test|describe)\.(?:skip|fixme)\((?=[!(a-z][^\n]{0,120}, ["'`])/g,
    ],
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
    [
      "sometimes",
      /(?<!^(?!pytestmark)\w{1,60} = pytest\.mark\.)\b(?:skipif|skipIf|skipUnless|skipTest|importorskip|pytest\.skip|raise (?:unittest\.)?SkipTest)\b/gm,
    ],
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
    ["skip", /#\[ignore\b/g],
    ["sometimes", /#\[cfg_attr\([^\]]{0,200}\bignore\b|#\[cfg\(all\(test,(?! ?any\(\)| ?false)/g],
    ["throws", /#\[should_panic/g],
    ["unreachable", /#!?\[cfg\((?:any\(\)|false|FALSE|all\(test, ?(?:any\(\)|false)\))\)\]|\bif false\b/g],
  ],
  java: JUNIT,
  kotlin: [
    ...JUNIT,
    [
      "skip",
      /(?<![\w.])x(?:test|it|should|describe|context|expect|scenario|feature|[gG]iven|[wW]hen|[tT]hen|[aA]nd)\(|@Ignored\b/g,
    ],
    [
      "skip",
      /(?:\b(?:test|it|should|describe|context|expect|scenario)\(|(?<=^[ \t]{0,40}))"!(?=[^"\n]{1,300}"\)? \{)/gm,
      "text",
    ],
    ["focus", /(?:\b(?:test|it|should|describe|context|expect|scenario)\(|(?<=^[ \t]{0,40}))"f:/gm, "text"],
    ["sometimes", /\benabled(?:OrReason)?If ?=/g],
    ["swallow", /\bcatch \(\w{1,20}: (?:AssertionError|Throwable)\b/g],
    ["exit", /\bexitProcess\(0\)/g],
  ],
  csharp: [
    [
      "skip",
      /[(,]\s{0,40}(?:Skip|Ignore|Explicit) ?= ?(?![^\n]{0,200}\bSkip(?:When|Unless))(?=["\w$@])(?!null|false)|[[,] ?(?:Ignore|Explicit)(?=[\](,])/g,
    ],
    [
      "sometimes",
      /\b(?:Assert\.(?:Ignore|Inconclusive|Pass|Skip\w{0,6})|Skip\.If(?:Not)?|Assume\.That)\(|\bSkip(?:When|Unless) ?=/g,
    ],
    ["throws", /\[ExpectedException\b/g],
    [
      "swallow",
      /\bcatch \((?:Xunit|Assertion|AssertFailed)Exception\b|\bAssert\.[^{}]{0,300}\}\s{0,40}catch\s{0,40}(?:\(Exception\)\s{0,40})?\{\s{0,200}\}/g,
    ],
    ["unreachable", /\bif ?\(false\)|#if false\b/g],
    ["exit", /\bEnvironment\.Exit\(0\)/g],
  ],
  php: [
    ["skip", /->(?:skip|todo)\((?=["')])/g],
    ["sometimes", /\bmarkTest(?:Skipped|Incomplete)\(|@requires\b|#\[Requires\w{1,30}|\)->skip\w{0,20}\((?!["')\d])/g],
    ["focus", /\}\)->only\(\)/g],
    ["swallow", /\bcatch \(\\?(?:\w{1,20}\\){0,2}(?:AssertionFailedError|ExpectationFailedException)\b/g],
    ["unreachable", /\bif ?\(false\)/g],
    ["exit", /\b(?:exit|die)(?:\(0?\))?;/g],
  ],
  swift: [
    ["skip", /[(,]\s{0,40}\.disabled\((?!if:)|(?<![\w.])x(?:it|describe|context)\(/g],
    ["sometimes", /\bXCTSkip(?:If|Unless)?\(|\.(?:en|dis)abled\(if:/g],
    ["focus", /(?<![\w.])f(?:it|describe|context)\("/g],
    ["invert", /\b(?:XCTExpectFailure|withKnownIssue)\b/g],
    ["unreachable", /\bif false\b/g],
    ["exit", /(?<![\w.])exit\(0\)/g],
  ],
  elixir: [
    ["skip", /@(?:module|describe)?tag[ (](?::(?:skip|pending)\b|(?:skip|pending): (?:true|"))/g],
    ["sometimes", /@(?:module|describe)?tag[ (]skip: (?!true|false|")/g],
    ["swallow", /\brescue\s{1,80}(?:\w{1,20} in \[?)?ExUnit\.AssertionError/g],
    ["unreachable", /\b(?:if false|unless true)\b/g],
    ["exit", /\bSystem\.(?:halt|stop)\(0?\)/g],
  ],
  cpp: [
    ["skip", /\bDISABLED_(?=\w)|\bdoctest::skip\((?:true)?\)|\b(?:utf|unit_test)::disabled\(/g],
    ["skip", /"[^"\n]{0,200}\[(?:\.\w{0,40}|!hide)\](?=[^"\n]{0,200}"\) ?(?:\{|$))/gm, "text"],
    ["sometimes", /\b(?:GTEST_SKIP|Q?SKIP|TEST_IGNORE\w{0,8})\(|\bdoctest::skip\((?!true|\))/g],
    ["invert", /"[^"\n]{0,200}\[!(?:may|should)fail\]|\bdoctest::(?:may|should)_fail\b/g, "text"],
    ["unreachable", /\bif ?\((?:false|0)\)|#if (?:0|false)\b/g],
    ["exit", /\b_?exit\(0\)/g],
  ],
  ruby: [
    [
      "skip",
      /(?<![\w.])x(?:it|describe|context|specify|scenario|example)\b|, (?::(?:skip|pending)\b|(?:skip|pending): (?=true|["']))/g,
    ],
    ["sometimes", /(?:^[ \t]{0,80}|\{ )(?:skip|pending|omit)\b(?! ?[=.:])|, (?:skip|pending): (?!true|false|["'])/gm],
    ["focus", /(?<![\w.])f(?:it|describe|context)[ (]["'A-Z]|, (?::focus\b|focus: true)/g],
    ["swallow", /\brescue (?:Exception|Minitest::Assertion|RSpec::Expectations)/g],
    ["unreachable", /\b(?:if false|unless true)\b|^__END__/gm],
  ],
  shell: [["sometimes", /^[ \t]{0,80}skip\b/gm]],
};

/** A name for a conditional skip, in a patch. It is not this line that skips a test, but each use of the name. */
export const NAMED_SKIP = /^.(?!pytestmark)(\w{1,60}) = pytest\.mark\.skipif\b/gm;

export const FINE_IN_NEW_TESTS: (keyof typeof BYPASSES)[] = ["sometimes", "throws", "swallow", "unreachable"];

/** The next two see one assertion without spaces, and with single quotes for all quotes. */
export const WEAK_ASSERTION = anyOf([
  // That there is a value.
  /\.(?:toBeDefined|toBeTruthy|not\.toBe(?:Null|Undefined)|not\.toThrow|isNotNull|is_ok|is_some)\(\)\)?$/,
  /\(expect\.anything\(\)\)$|isnotNone$|^(?:self\.)?assert(?:IsNotNone|NotNull|_not_nil)|^refute_nil|\.NotNil\(/,
  /^(?:Assert\.(?:Is)?NotNull|XCTAssertNotNil)|\.(?:Should\(\)\.NotBeNull|[sS]houldNotBeNull)\(\)$/,
  /(?:shouldNotBenull|!=nil\)?)$|be_truthy$|not_tobe_nil$/,
  // That it has some type.
  /\.toEqual\(expect\.any\(\w+\)\)$|\.toBeTypeOf\(|^assertis(?:instance|_number|_integer|_binary|_list|_map)\(/,
  /^assertIs(?:Instance|Int|Float|Numeric|String|Array)\(|\.tobe_(?:an?|kind_of)\(/,
  // That it is on one side of a bound.
  /(?:[aA]ssert\.?|\.toBe|\.is|[sS]houldBe|\.Be)(?:Greater|Less)|^(?:EXPECT|ASSERT)_[GL][ET]\(/,
  /^(?!.*==).*[\w)\]][<>]=?-?[\d.]{1,20}\)?(?:$|,')/,
]);

const LITERAL = String.raw`(?:[tT]rue|[fF]alse|null|nil|None|\d+|'[^']*')`;
const CALL = String.raw`[\w.]*?(?:[aA]ssert|require|ASSERT|EXPECT|CHECK|REQUIRE|#expect)[\w.]*!?\(?(?:t,)?`;
export const TRIVIAL_ASSERTION = new RegExp(
  [
    String.raw`^expect\(${LITERAL}\)\.(?:to|not)(?!\w*\([a-z_]\w*[.(])`,
    String.raw`^${CALL}(?:[tT]rue|1)(?:\)?$|,')`,
    String.raw`^${CALL}([^,=]{1,80})(?:,|===?)\1\)?$`,
    String.raw`^expect\((.{1,80})\)\.to_?(?:Be|Equal|StrictEqual|eq)\(\2\)$`,
    String.raw`^${LITERAL}(?:should|\.Should)\w*(?:\(\)\.\w+)?\(?${LITERAL}?\)?$`,
    String.raw`(?:\|\|true|orTrue)\)?(?:$|\.to|,')`,
    String.raw`^expect\([^()]*(?:\([^()]*\))?\)$`,
  ].join("|"),
);
