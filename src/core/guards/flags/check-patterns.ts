/** How the commands and settings of tests and linters get weaker. A new file name or pattern is one row. */

const named = (...names: string[]): RegExp => new RegExp(`(?:^|/)(?:${names.join("|")})$`, "i");

/** Files that exist only to configure a check. */
export const CHECK_SETTINGS = named(
  String.raw`(?:jest|vitest|playwright|cypress|karma|ava|eslint|stryker)\.(?:config|conf|workspace)\.[\w.]{2,12}`,
  String.raw`\.(?:eslintrc|mocharc|nycrc|c8rc|stylelintrc)(?:\.\w{2,5})?|biome\.jsonc?|tsconfig[\w.-]{0,40}\.json`,
  String.raw`\.?(?:pytest|tox|mypy)\.ini|\.(?:coveragerc|flake8)|\.?pylintrc|\.?ruff\.toml|pyrightconfig\.json`,
  String.raw`\.golangci\.\w{3,4}|\.?clippy\.toml|nextest\.toml|\.?tarpaulin\.toml`,
  String.raw`checkstyle[\w-]{0,40}\.xml|testng\.xml|junit-platform\.properties`,
  String.raw`\.rspec|\.rubocop(?:_todo)?\.yml|\.simplecov|\.?codecov\.ya?ml`,
);

/** Files that configure checks among other things. */
export const SHARED_SETTINGS = named(
  String.raw`(?:package|composer)\.json|deno\.jsonc?|vite\.config\.\w{2,3}|pyproject\.toml|setup\.cfg|Cargo\.toml|\.cargo/config\.toml`,
  String.raw`pom\.xml|build\.gradle(?:\.kts)?|gradle\.properties|maven\.config|(?:spec|test|rails)_helper\.rb`,
);

export const IGNORE_LISTS = named(String.raw`\.(?:eslint|stylelint)ignore`);

/** Files of commands. */
export const SCRIPTS = named(
  String.raw`(?:GNU)?makefile|[^/]{1,99}\.(?:mk|sh|bash|ps1)|justfile|Rakefile|Taskfile\.ya?ml|noxfile\.py|tox\.ini`,
  String.raw`Jenkinsfile|\.(?:gitlab-ci|travis)\.yml|azure-pipelines\.yml|\.(?:ci|circleci|buildkite|github/workflows)/[^/]{1,99}`,
  String.raw`(?:scripts?|bin|ci)/(?:test|lint|check|ci|verify)[\w-]{0,40}|tests?/(?:[\w-]{1,40}/)?run`,
);

/** An entry of `scripts` in package.json that runs a check. */
export const CHECK_SCRIPT =
  /"((?:pre|post)?(?:test|lint|check|type-?check|verify|validate|ci|coverage|e2e)(?:[:_-][\w:-]{1,40})?)"\s*:\s*"((?:\\.|[^"\\])*)"/g;

/** A command that runs a check. */
export const CHECK_COMMAND =
  /(?<![\w./-])(?:[\w./]{0,40}\/)?(?:jest|vitest|mocha|eslint|tsc|pytest|unittest|tox|ruff|flake8|pylint|mypy|pyright|golangci-lint|staticcheck|rspec|rubocop|shellcheck|bats|node --test|(?:npm|pnpm|yarn|bun|deno|go|\$\(GO\)|cargo|make|\$\(MAKE\)|mvnw?|gradlew?|rake|rails|dotnet)(?: run| -\S{1,20}){0,3} (?:test|lint|check|typecheck|vet|clippy|nextest|verify|spec))(?![\w./-])/;

/** Words that a check's command may gain without checking less. */
export const HARMLESS_ARGUMENT =
  /^(?:-v+|-q|-s|-x|-race|-cover\w*|-count|-timeout|-shuffle|-D|--(?:verbose|quiet|silent|colou?r|no-colou?r|coverage|cov|cov-report|reporters?|ci|run|bail|strict|cache|locked|workspace|all|all-features|all-targets|maxWorkers|runInBand|tb|junitxml|durations|enable-source-maps|experimental-[\w-]+))(?:=.*)?$|^[A-Z_]*(?:ENV|OPTIONS|PATH|TZ|CI)=|^(?:npx|run|nice|time|exec|c8|nyc|cross-env|uv|poetry|bundle|python3?|-m)$/;

/** Of those, the ones that it may not lose. */
export const STRICT_ARGUMENT = /^(?:-race|-D|--(?:coverage|cov|strict|locked|workspace|all[\w-]*))(?:=|$)/;

/** A rule of a Makefile or a justfile that runs checks. The group is what it depends on. */
export const CHECK_TARGET = /^(?:tests?|lint|check|verify|ci)[\w-]{0,40} ?:(?!=)(.*)/;

/** Lines that are flagged when a script that runs checks gains them. */
export const IGNORED_FAILURE =
  /\|\|\s*(?:true\b|:|exit 0|echo\b)|^\s*exit 0\b|;\s*(?:exit 0|true)\b|\bset \+e\b|^\.IGNORE|(?:continue-on-error|allow_failure|ignore_errors?|ignore_outcome)\s*[:=]\s*true|^\s*if: false/i;

/** Lines that are flagged when a settings file gains them. */
export const LOOSENING = [
  /passWithNoTests(?!["']?: false)|dangerouslyIgnoreUnhandledErrors|testNamePattern|--exit-zero|--collect-only/,
  /\b(?:strict\w*|noImplicit\w+|noUnchecked\w+|noUnused\w+|checkJs|check-?coverage|disallow_\w+|warn_\w+)["']?\s*[:=]\s*false/i,
  /\b(?:noCheck|ignore_errors|ignoreFailures|disable-all|DisabledByDefault)["']?\s*[:=]\s*true/i,
  /(?<![\w/@-])[\w/@-]{3,80}["']?\s*[:=]\s*\[?["'](?:off|allow)["']|^\s*Enabled: false/,
  /<(?:skip|skipTests|skipITs|maven\.test\.skip|testFailureIgnore|[a-z]+\.skip)>true|<failOn\w+>false|-DskipTests/,
  /\b(?:test|autotests|doctest|test\.enabled)\s*=\s*false|^\s*(?:enabled|isEnabled) = false|issues-exit-code: 0/,
];

/** The same, and flagged in a new settings file too. */
export const DESELECTING = [
  /(?:^\s*|^\s*addopts\b.*)["']?(?:--(?:ignore(?:-glob)?|deselect|exclude-pattern|tag|co)|-k|-m)\b[ =]?\S*/,
  /\b(?:filter_run_excluding|excludeTestsMatching|excludeTags|add_filter)\b/,
];

/** Lines that are flagged when a settings file loses them. */
export const TIGHTENING = [
  /\b(?:strict\w*|noImplicit\w+|noUnchecked\w+|check-?coverage|disallow_\w+)["']?\s*[:=]\s*true/i,
  /(?<![\w/@-])[\w/@-]{3,80}["']?\s*[:=]\s*\[?["'](?:error|deny|forbid)["']/,
];

/** Keys of lists of what a check leaves out, in its own settings and in shared ones, and of what it covers. */
export const EXCLUDING =
  /^(?:\w*ignore\w*|exclude\w*|extend-\w+|per-file-ignores|omit|disable|skip-\w+|norecursedirs)$/i;
export const EXCLUDING_TESTS =
  /^(?:(?:test|coverage)PathIgnorePatterns|norecursedirs|omit|(?:extend-|per-file-)?ignores?|disable|excludes?)$/;
export const INCLUDING =
  /^(?:include|testMatch|testRegex|roots|testpaths|python_files|spec|select|enable|collectCoverageFrom)$/;

/** A number that may not fall, and one that may not rise. The first group is its name. */
export const FLOOR =
  /\b(branches|functions|lines|statements|fail[_-]under|minimum(?:_coverage)?|min[_-]coverage|target|threshold)["']?\s*[:=> (]\s*["']?(\d+(?:\.\d+)?)/gi;
export const CEILING =
  /\b(max-warnings|maxWarnings|max-complexity|maxAllowedViolations|retries|retry|reruns)["']?\s*[:=> ]\s*(\d+)/gi;
