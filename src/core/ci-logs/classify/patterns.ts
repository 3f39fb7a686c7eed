import { anyOf } from "../../text/patterns.ts";

/** What lines of a log mean. Patterns see a line without its indentation. A new tool is one row. */

/** Things going well, whatever words they hold. */
export const ROUTINE = anyOf([
  /^(?:ok\s|PASS(?:ED)?\b|\[?SKIP|[✓✔√↓○﹣] |--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|\?\s+\S+\s+\[no test|# Subtest:)/,
  /^(?:\[ +(?:OK|RUN) +\]|\[gw\d+\] \[ *\d+%\] PASSED|Passed \S|test \S+ (?:- should panic )?\.\.\. (?:ok|ignored))/,
  /^\S{1,300}::.{1,300} (?:PASSED|SKIPPED|XFAIL)\b|^.{1,300} (?:\.\.\. ok|PASSED|SKIPPED)$/,
  /^(?:\[INFO\] |go: )?(?:[Dd]ownload(?:ing|ed)|Compiling|Checking [\w-]+ v\d|Fresh|Collecting|Using cached|Unpacking|Setting up|Preparing to unpack|Selecting previously|Requirement already|Progress \(|Get:\d|Installing [\w-]+ \d|Fetching [\w-]+ \d)/,
  /^(?:##\[(?:debug|command)\]|\[command\]|sha256:|extracting sha256|npm (?:warn|WARN) deprecated|Running `)/,
  /^\S{1,200} +\|(?: +[\d.]+ +\|){3}|^\S{1,200}\.py +\d+ +\d+ [\d ]*%/,
]);

/** Of those, a test that passed. */
export const PASSED = /^(?:ok|[✓✔√])|\bPASS|\.\.\. ok$/;

/** Names a test that failed. Why it failed stands on other lines. */
export const FAILED_TEST = anyOf([
  /^(?:--- FAIL: |FAIL(?:ED)?:? +(?!Required test|\S+::\S+ - )[^\s(]|not ok\b|[✕✗✘×✖] (?!\d+ problem|failing tests|Failed to (?:download|fetch)|\[ERROR)|● (?!Console))/,
  /^(?:ERROR:? (?:collecting |at (?:setup|teardown)|test\w* \()|_{3,} \S.* _{3,}$|\[gw\d+\] \[ *\d+%\] (?:FAILED|ERROR))/,
  /^(?:---- \S.* stdout ----|test\S* \S.* \.\.\. (?:FAIL|ERROR)|thread '.{1,200}panicked at)/,
  /^(?:Failure:$|rspec \.?\/|\d+\) (?:Failure|Error):|\d+\) \[[\w -]+\] › |\d+\) [\w\\]+::\w+)/,
  /^(?:\[ +FAILED +\] \D|\[FAIL(?:ED)?\] |\(fail\) |Failed \S+ \[|\[xUnit.*\[FAIL\]$|#\s+Failed test|\d+\) test .* \(\w|\d+ - \S+ \((?:Failed|SEGFAULT))/,
  /<<< (?:FAILURE|ERROR)!|^\S.{0,200} > .{1,200} FAILED$|\*\*\* FAILED \*\*\*|^\S{1,300}::\S.{0,300} (?:FAILED|ERROR)\b/,
]);

/** A test or a tool says that the code is wrong. */
export const CAUSE = anyOf([
  // Test runners
  FAILED_TEST,
  /^(?:FAILED (?=\S+::)|ERROR:? (?=\S+\.py\b)|E {2,}(?=\S)|panic: |WARNING: DATA RACE|Failure\/Error:|[1-9]\d* failing$)/,
  /\bAssertion(?:Failed)?Error\b|\b[Aa]ssertion (?:`.{1,200}[`'] )?failed|Error Trace:|ERROR: \w+Sanitizer/,
  // Compilers and type checkers
  /\berror(?: (?:TS|CS|FS|BC|C|LNK)\d{4,5}:|\[E\d{4}\])|^error: could not compile|undefined reference to/,
  /^\S{1,300}:\d+(?::\d+)?:? (?:- )?(?:fatal )?[Ee]rror\b|^\[(?:ERROR|error)\] \S+\.(?:java|kt|scala):|^e: \S+\.kts?\b/,
  /^(?:vet: )?\S{1,300}\.go:\d+:\d+: |^(?:Syntax|Indentation)Error\b|^Type error: |^(?:PHP )?(?:Parse|Fatal) error: /,
  /^(?:Module not found: |ERROR in \S|✘ \[ERROR\]|\*\* \(\w+Error\)|(?:ModuleNotFound|Import)Error: )/,
  // Linters, formatters and coverage
  /^\d+:\d+ +(?:error|Error:) |^\S{1,300}:\d+:\d+: (?:[A-Z]{1,4}\d{3,4}|[CWEF]: )|^[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]/,
  /^(?:[Ww]ould reformat|Diff in \S|\[warn\] (?:\S+\.\w+$|Code style issues)|In \S+ line \d+:$)|\.{5}Failed$/,
  /[Cc]overage.{0,60}(?:not met|not reached|does not meet|less than fail-under|below the)/,
  // Package managers, when the repository asks for the impossible
  /\b(?:ERESOLVE(?! overriding)|ETARGET|EUSAGE|ERR_PNPM_(?:OUTDATED_LOCKFILE|NO_MATCHING)|YN0028|ResolutionImpossible)/,
  /missing go\.sum entry|updates to go\.mod needed|failed to select a version|lock ?file.{0,200}needs to be updated/,
  /version solving failed|could not find compatible versions|requirements could not be resolved/,
]);

/** A runner's closing count, when it is not zero. */
export const FAILED_TESTS =
  /^(?:Tests?|Test (?:Suites|Files)|test result):? .*\b[1-9]\d* failed|^=* ?[1-9]\d* failed\b|^[#ℹ] fail [1-9]|^\d+ (?:examples?|tests?|runs), .{0,30}\b[1-9]\d* fail/;

/** How many faults a tool found. What follows comes from another tool, or another run. */
export const TOTAL = anyOf([
  FAILED_TESTS,
  /^(?:Found |✖ |=+ )?[1-9]\d* (?:errors?|problems?|issues?|failing)\b|^\d+ (?:tests completed|files inspected), [1-9]/,
  /^(?:FAILED \(|Failed! |Tests: \d+, Assertions|\[ERROR\] Tests run: (?!.*<<<)|\[ +FAILED +\] \d)/,
]);

/** Errors that no outage causes. */
export const BUG = /\b(?:Type|Reference|Range|Name|Attribute|Index|NoMethod|ZeroDivision)Error\b(?!: fetch failed)/;

/** Says that something failed, but not what: it follows from a line above. */
export const SUMMARY = anyOf([
  /^(?:Error: )?(?:Process completed with exit code|The process '.*' failed with exit code|Bash exited with code)/,
  /^(?:g?make(?:\[\d+\])?: \*\*\* \[|FAIL(?:$|\t)|FAILED \(|exit status \d|Exit status|error Command failed|ERROR: Job failed: exit)/,
  /^npm (?:error|ERR!)(?:$| (?:A complete log|For a full report|Lifecycle|code (?:ELIFECYCLE|\d)|path |command |workspace |location |\S*_logs))/,
  /^\[?\s?ELIFECYCLE|ERR_PNPM_RECURSIVE|^error: (?:test failed, to rerun|aborting due to)|^For more information about/,
  /^\[ERROR\](?:$| (?:-> \[Help|\[Help|To see the full|Re-run Maven|For more information|After correcting|Please refer to| +mvn ))/,
  /^=* ?\d+ errors?\b|^(?:\[\w+\] )?Tests run: \d+(?!.*<<<)/,
  FAILED_TESTS,
]);

/** May be the cause, or only something that a program logs. */
export const ERROR = anyOf([
  /(?:^|[\s[(:])(?:ERROR|FATAL|FAIL(?:ED|URE|S)?|CRITICAL|ERR!|ERR_[A-Z_]+)(?:[\s\]:!]|$)|^(?:npm error|[Ee]rror\b|[Ff]atal\b|Fail|E: |❌|\* What went wrong)/,
  /(?:Error|Exception)(?: \[\w+\])?(?::|\)?$)|: (?:error|fatal)\b|^Traceback \(|^Caused by:|^Unhandled |^\d+\) \S/,
  /(?:command|: ) ?not found|No such file or directory|Permission denied|Segmentation fault|core dumped|^Killed|out of memory/,
  /^[\w./\\@-]{1,300}:\d+(?::\d+)?: (?!in \S+$|warning|note)|^diff --git |^\d+:\d+ +warning |^make.{0,5}: \*\*\* |^Severity: |timed out/,
]);

/** Under a cause, the lines that tell one failure of a test from another. */
export const DETAIL =
  /^(?:[-+] +\S|(?:# +)?(?:expected|received|actual|got|want|left|right|but was|error|message|symbol)\b|--> )|\^ SC\d|\bexpected\b/i;

/** A line of a stack trace. */
export const FRAME =
  /^(?:\[\w+\]\s+)?(?:at |from |File "|\.\.\. \d+ |\d+: |[~^]+$|goroutine \d|created by |[^\s(]+\(.*\)$|[^\s:]+:\d+(?::in | \+0x))/;

/** Stack frames in other people's code. */
export const LIBRARY_FRAME =
  /^(?:at |File "|from |❯ |\/|\w{1,40}[.\w ]{0,60}\(node:).*(?:node_modules|node:|site-packages|\/gems\/|\/rustc\/|\/src\/(?:runtime|testing)\/|java\.base\/|org\.(?:junit|apache\.maven|gradle)\.)/;

/** The machine itself failed, so whatever else failed on it proves nothing. */
export const BROKEN_MACHINE =
  /no space left on device|not enough space on the disk|disk quota exceeded|code ENOSPC|database or disk is full|enough free space in|Free space left: \d\d? MB/i;

/** In a test's name or its source, this shows that the tests stage a full disk themselves. */
export const FULL_DISK = /no.?space.?left|enospc|disk.?(?:is.?)?full|full.?disk/i;
export const STAGED =
  /^>? *(?:\d+ +\||raise |throw )|\berror (?:TS|CS)\d+: (?:Type|Argument|Cannot \w+ convert)|side_effect|\b(?:mock|stub|fake|simulat|inject)\w*[ (]|new \w+\(|\b(?:when|if|there is|handles|reports|returns) \W?no space/i;

/** A failure outside the repository, which a second run may not meet. */
export const OUTAGE = anyOf(
  [
    /lost communication with the server|runner has received a shutdown signal|not acquired by runner|runner.{0,60}(?:failed to (?:start|pick)|encountered an error)/,
    /job failed \(system failure\)|stopped hearing from agent|agent (?:was )?lost|github actions has encountered an internal error|account payments have failed/,
    /\b(?:ECONNRESET|ETIMEDOUT|ESOCKETTIMEDOUT|EAI_AGAIN|getaddrinfo ENOTFOUND|ENETUNREACH|EHOSTUNREACH|ERR_SOCKET_TIMEOUT|UND_ERR_(?:CONNECT_TIMEOUT|SOCKET))\b/,
    /connection (?:reset|timed out|aborted|was reset)|socket hang up|i\/o timeout|tls handshake timeout|read timed out|connect timed out|network is unreachable/,
    /could(?: not|n't) resolve host|temporary failure (?:in name resolution|resolving)|server misbehaving|dial tcp.{0,200}(?:no such host|connection refused)|failed to connect to \S+ port/,
    /bad gateway|service (?:temporarily )?unavailable|gateway time-?out|too ?many ?requests|rate limit (?:exceeded|reached)|pull rate limit|\bE(?:50[0234]|429)\b/,
    /(?:http(?: error| response| status)?|status(?: code)?|returned error|response code|success)[:= ]{1,3}(?:50[0234]|429)\b|\b50[0234] (?:internal )?server error|ERR_PNPM_FETCH_5/,
    /early EOF|rpc failed|remote end hung up|unexpected disconnect|stream error: stream id|client\.timeout exceeded|request timeout: \/|max retries exceeded with url/,
    /failed to download action|npm (?:error|ERR!) network|trouble with your network|hash sum mismatch|mirror sync in progress|could not get lock \/var|cannot connect to the docker daemon|CondaHTTPError|Gem::RemoteFetcher/,
    /could not (?:GET|HEAD|transfer) .*(?:code:? |forbidden \()(?:403|5\d\d)|received status code 403|^E: Failed to fetch|Retry\(total=0,|failed to get successful http.*got (?:5|429)/,
    /socket disconnected before secure|forcibly closed by the remote|service responded with (?:5|429)|(?:Get|Head) "https:.*(?:EOF|deadline exceeded)|(?:reading|pulling|request to) \S*https:.*: 5\d\d /,
    // A registry lacks a layer that its own manifest names. An unknown manifest or tag is the repository's mistake.
    /could not fetch content descriptor|httpReadSeeker: failed open|(?:blob|content digest)(?: sha256:\S+)?:? not found|unknown blob|blob (?:upload )?unknown|layer does not exist/,
    /error pulling image configuration|layer verification failed|failed to (?:copy|register layer|compute cache key):.{0,200}unexpected EOF/,
    /unable to load the service index|premature end of content-length|remote host terminated the handshake|SSL_ERROR_SYSCALL|\[28\] timeout was reached|curl: \((?:6|7|18|28|35|52|56)\)/,
  ],
  "i",
);

/** With these on its line, a network error is local to the program, is what a test is about, or was retried. */
export const NO_OUTAGE =
  /(?<!-> ?|on )(?:localhost|127\.0\.0\.1|::1\b|0\.0\.0\.0)(?!:53\b|:\d+->)|(?<!read:? )\bexpect(?:ed)?\b|\bwant\b|\bassert|\bshould\b|^\W{0,3}(?:npm )?warn(?!ing: Retrying)|retrying(?! \(Retry\(total=0)|will retry|^>? ?\d+ +\|/i;

export const CANCELLED =
  /^(?:Error: )?The (?:operation|job|run|strategy configuration) was cancell?ed|^Cancell?ing since/;
/** A job that hangs is cancelled too, but most likely the code hung it. */
export const TIMED_OUT = /exceeded the maximum execution time|^The action .{1,200} has timed out/;

/** A job that only reports on other jobs. */
export const AGGREGATING =
  /alls-green|\bneeds\.[\w*-]+\.result|\b(?:jobs?|dependencies)\b.{0,40}\b(?:failed|cancell?ed|not succe)|(?:required|upstream|dependent) checks? (?:have |has )?failed|"result": "(?:failure|cancelled)"|["'](?:failure|cancelled)["'] [!=]=? ["']/i;
export const AGGREGATOR_NAME =
  /\b(?:all[ _-]?(?:green|checks|jobs|tests[ _-]pass|done|good|required)|alls-green|(?:ci|checks?|tests?|build)[ _-](?:success|ok|pass(?:ed)?|status|gate|results?|complete|summary)|required[ _-](?:checks|jobs)|conclusion|merge[ _-]gate)/i;
