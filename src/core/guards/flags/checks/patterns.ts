import { named } from "../../../text/patterns.ts";

/** How the commands and settings of tests and linters get weaker. A new file name or pattern is one row. */

/** Files that exist only to configure a check. */
export const CHECK_SETTINGS = named(
  String.raw`(?:jest|vitest|playwright|cypress|karma|ava|eslint|stryker)\.(?:config|conf|workspace)\.[\w.]{2,12}`,
  String.raw`\.(?:eslintrc|mocharc|nycrc|c8rc|stylelintrc)(?:\.\w{2,5})?|biome\.jsonc?|tsconfig[\w.-]{0,40}\.json`,
  String.raw`\.?(?:pytest|tox|mypy)\.ini|\.(?:coveragerc|flake8)|\.?pylintrc|\.?ruff\.toml|pyrightconfig\.json`,
  String.raw`\.golangci\.\w{3,4}|\.?clippy\.toml|nextest\.toml|\.?tarpaulin\.toml`,
  String.raw`checkstyle[\w-]{0,40}\.xml|testng\.xml|junit-platform\.properties`,
  String.raw`\.rspec|\.rubocop(?:_todo)?\.yml|\.simplecov|\.?codecov\.ya?ml`,
  String.raw`(?:phpunit|psalm|phpcs)\.xml(?:\.dist)?|phpstan(?:-baseline)?\.neon(?:\.dist)?|\.oxlintrc\.json|tslint\.json`,
  String.raw`\.swiftlint\.yml|[^/]{1,99}\.(?:xctestplan|runsettings)|\.credo\.exs|\.clang-tidy|detekt\.yml`,
);

/** Files that configure checks among other things. */
export const SHARED_SETTINGS = named(
  String.raw`(?:package|composer)\.json|deno\.jsonc?|vite\.config\.\w{2,3}|pyproject\.toml|setup\.cfg|Cargo\.toml|\.cargo/config\.toml`,
  String.raw`pom\.xml|build\.gradle(?:\.kts)?|gradle\.properties|maven\.config|(?:spec|test|rails)_helper\.(?:rb|exs)`,
  String.raw`[^/]{1,99}\.csproj|Directory\.Build\.props|CMakeLists\.txt`,
);

export const IGNORE_LISTS = named(String.raw`\.(?:eslint|stylelint)ignore`);

/** Files of commands. */
export const SCRIPTS = named(
  String.raw`(?:GNU)?makefile|[^/]{1,99}\.(?:mk|sh|bash|ps1)|justfile|Rakefile|Taskfile\.ya?ml|noxfile\.py|tox\.ini`,
  String.raw`Jenkinsfile|\.(?:gitlab-ci|travis)\.yml|azure-pipelines\.yml|\.(?:ci|circleci|buildkite|github/workflows)/[^/]{1,99}`,
  String.raw`(?:scripts?|bin|ci)/(?:test|lint|check|ci|verify)[\w-]{0,40}|tests?/(?:[\w-]{1,40}/)?run`,
);

/** An entry of `scripts` in package.json, and the names of those that run a check. */
export const SCRIPT = /"([\w:-]{1,60})"\s{0,9}:\s{0,9}"((?:\\.|[^"\\])*)"/g;
export const CHECK_SCRIPT = /^(?:pre|post)?(?:test|lint|check|type-?check|verify|validate|ci|coverage|e2e)(?:[:_-]|$)/;

/** A command that runs a check. */
export const CHECK_COMMAND =
  /(?<![\w./-])(?:[\w./]{0,40}\/)?(?:jest|vitest|mocha|eslint|tsc|pytest|unittest|tox|ruff|flake8|pylint|mypy|pyright|golangci-lint|staticcheck|rspec|rubocop|shellcheck|bats|phpunit|pest|phpstan|psalm|swiftlint|ctest|oxlint|biome|node --test|(?:npm|pnpm|yarn|bun|deno|go|\$\(GO\)|cargo|make|\$\(MAKE\)|mvnw?|gradlew?|rake|rails|dotnet|swift|mix|composer)(?: run| -\S{1,20}){0,3} (?:test|lint|check|typecheck|vet|clippy|nextest|verify|spec|credo))(?![\w./-]|: |\s?[=>])/;

/** Ways to write the same command, each with the one that stands for it. They apply in order. */
export const SPELLINGS: [RegExp, string][] = [
  [/^(?:- )?(?:(?:run|script|command|cmd): |commands ?= ?)?[@&]?|["'\\]| #.*| 2>&1| --(?= |$)/g, ""],
  [/\$\{\{[^}]{0,200}\}\}/g, "$VALUE"],
  [/\b(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)\b|\b(?:uv|poetry|pipenv|pdm|hatch) run\b|\bbundle exec\b/g, "npx"],
  [/\b(?:npx|python[\d.]{0,5}|coverage run) -m\b/g, "npx"],
  [/\b(?:(?:npm|pnpm|yarn)(?: run(?:-script)?)?|bun run|node --run) /g, "npm "],
  [/\bnpm t$/, "npm test"],
  [/\bnpm (?=(?:jest|vitest|mocha|eslint|tsc)\b)/g, ""],
  [/\bpy\.test\b/g, "pytest"],
  [/\b(mvn|gradle)w\b/g, "$1"],
  [/\bcargo nextest run\b/g, "cargo test"],
  [/\b(vitest|tox|golangci-lint|ruff|biome|phpstan) (?:run|check|lint|ci|analy[sz]e)\b/g, "$1"],
  [/ --all(?= |$)/g, " --workspace"],
  [/ --deny /g, " -D "],
  [/ --project /g, " -p "],
  [/ -p tsconfig\.json\b/g, ""],
];

/** Words that only start the program after them. */
export const LAUNCHER = /^(?:npx|bunx|uvx|nice|time|exec|env|c8|nyc|cross-env|xvfb-run|(?:ba)?sh)$/;

/** Programs that run each task that is named, and programs whose first operand says what to do. */
export const RUNS_TASKS = /^(?:make|mvn|gradle|rake)$/;
export const HAS_SUBCOMMANDS = /^(?:npm|bun|deno|go|cargo|rails|dotnet|swift|mix|composer)$/;

/** Options whose value may be the next word. */
export const TAKES_VALUE =
  /^(?:-[cDejkmnp]|-(?:timeout|count|run|tags|coverprofile|covermode)|--(?:reporters?|ext|format|output-format|tb|timeout|maxWorkers|max-warnings|junitxml|cov-report|durations|config(?:uration)?|features|logger|verbosity|jobs|with|group|extra|python))$/;

/** Options that a check's command may gain without checking less. */
export const HARMLESS_ARGUMENT =
  /^(?:-v+|-r[a-zA-Z]|-j\d*|-[qsxnBD]|-race|-cover\w*|-count|-timeout|-shuffle|-json|-ntp|--(?:verbos\w+|quiet|silent|(?:no-)?colou?rs?|coverage[\w-]*|cov|cov-report|reporters?|(?:output-)?format|logger|ci|run|bail|strict[\w-]*|cache|locked|frozen|workspace|all-(?:features|targets|extras)|maxWorkers|runInBand|parallel|jobs|tb|junitxml|durations|enable-source-maps|experimental-[\w-]+|noEmit|pretty|batch-mode|no-(?:fail-fast|daemon|build|restore|progress|transfer-progress)|stacktrace|with|group|no-default-groups|no-sync|extra|warnings-as-errors|max-warnings=0))(?:=.*)?$|^[A-Z_]*(?:ENV|OPTIONS|PATH|TZ|CI|COLOR|BACKTRACE)=/;

/** Options that it may not lose, or change the value of. */
export const STRICT_ARGUMENT =
  /^(?:-race|-[Dcpe]|-W\w*|-tags|--(?:coverage|cov|[\w-]*fail-under|check[\w-]*|strict[\w-]*|locked|workspace|all[\w-]*|features|tests|test|doctest-modules|recursive|config|max-warnings|warnings-as-errors|error[\w-]*|exit-code|set-exit-if-changed))(?:=|$)|^[A-Z_]*FLAGS=/;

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
  /<(?:IsTestProject|TreatWarningsAsErrors)>false|<Compile Remove="[^"]{0,200}Tests?\.cs|\b(?:DISABLED|WILL_FAIL) (?:TRUE|ON|1)\b/,
];

/** The same, and flagged in a new settings file too. */
export const DESELECTING = [
  /(?:^\s*|^\s*addopts\b.*)["']?(?:--(?:ignore(?:-glob)?|deselect|exclude-pattern|tag|co)|-k|-m)\b[ =]?\S*/,
  /\b(?:filter_run_excluding|excludeTestsMatching|excludeTags|add_filter|TestCaseFilter)\b|\bExUnit\.\w{5,9}\(exclude: [^)]{0,80}/,
];

/** Lines that are flagged when a settings file loses them. */
export const TIGHTENING = [
  /\b(?:strict\w*|noImplicit\w+|noUnchecked\w+|check-?coverage|disallow_\w+)["']?\s*[:=]\s*true/i,
  /(?<![\w/@-])[\w/@-]{3,80}["']?\s*[:=]\s*\[?["'](?:error|deny|forbid)["']/,
  /^\s{0,40}add_test\((?:NAME )?[\w.-]{1,80}/,
];

/** Keys of lists of what a check leaves out, in its own settings and in shared ones, and of what it covers. */
export const EXCLUDING =
  /^(?:\w*ignore\w*|exclude\w*|extend-\w+|per-file-ignores|omit|disable|skip-\w+|skippedTests|disabled_rules|norecursedirs)$/i;
export const EXCLUDING_TESTS =
  /^(?:(?:test|coverage)PathIgnorePatterns|norecursedirs|omit|(?:extend-|per-file-)?ignores?|disable|excludes?)$/;
export const INCLUDING =
  /^(?:include|testMatch|testRegex|roots|testpaths|python_files|spec|select|enable|collectCoverageFrom|directory)$/;

/** Keys that as often say what is packaged or built. */
export const AMBIGUOUS_KEY = /^(?:include|excludes?)$/;
/** A section or a key of shared settings that is about a check, and one that is about the package. */
export const ABOUT_CHECKS = /test|spec|jest|lint|ruff|flake8|mypy|pyright|coverage|surefire|failsafe|jacoco/i;
export const ABOUT_PACKAGING = /packag|sdist|wheel|build|flit|hatch|poetry|setuptools|maturin|jar\b|resource|shade/i;
/** TypeScript's settings for what is published, beside those that check everything. */
export const BUILD_SETTINGS = named(String.raw`tsconfig[.-](?:build|dist|lib|esm|cjs|types|prod)\.json`);

/** A number that may not fall, and one that may not rise. The first group is its name. */
export const FLOOR =
  /\b(branches|functions|lines|statements|fail[_-]under|minimum(?:_coverage)?|min[_-]coverage|target|threshold)["']?\s*[:=> (]\s*["']?(\d+(?:\.\d+)?)/gi;
export const CEILING =
  /\b(max-warnings|maxWarnings|max-complexity|maxAllowedViolations|retries|retry|reruns)["']?\s*[:=> ]\s*(\d+)/gi;
