import { splitAt } from "./script.ts";

/**
 * What a command is for. A `tool` sets up the machine, an `install` fetches the project's dependencies, and `prepare` is
 * other work before the checks. `publish` sends something away, and `print` only writes to the log.
 */
export type CommandKind = "publish" | "test" | "tool" | "install" | "lint" | "build" | "prepare" | "other" | "print";

/** In a script that does several things, the first of these counts. */
const PRECEDENCE: CommandKind[] = ["publish", "test", "tool", "install", "lint", "build", "prepare", "other", "print"];

const WRAPPERS =
  /^(?:(?:\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*|then|do|else|if|!|env|time|exec|timeout \S+|(?:xvfb-run|xargs)(?: -\S+)*)\s+|[({]\s*)+/;
const OPTIONS =
  /\s(?:-c|--config|--configuration|--profile|--preset|--features) \S+|\s-\S+|"[^"]* [^"]*"|'[^']* [^']*'/g;

/** The first row that matches decides. A row reads the whole `line`, or only the `words` that are not options. */
const ROWS: [CommandKind, "line" | "words", RegExp][] = [
  [
    "print",
    "line",
    /^(?:echo|printf|cat|ls|tree|pwd|env|printenv|uname|which|df|free|date|nproc|lscpu|set|true|for|case|fi|done|esac|exit)\b(?![^]*>(?!&2| *"?\$\{?GITHUB_STEP))/,
  ],
  [
    "print",
    "line",
    /^(?:\[|test |$)|^\S+ (?:--?version|version|-[vV]+|--info|env)$|\b(?:pip3? (?:list|freeze)|npm (?:-\S+ )*ls|docker ps)\b/,
  ],
  [
    "tool",
    "line",
    /^(?:sudo (?:-\S+ )*)?(?:apt|apt-get|add-apt-repository|apk|dnf|yum|brew|snap|corepack|rustup|Xvfb|redis-server)\s/,
  ],
  [
    "tool",
    "line",
    /^(?:pipx|go|cargo|gem|uv (?:tool|python)|mise|asdf|nvm|sdk|luarocks) (?:\+\S+ )?b?install\b|^gem update/,
  ],
  ["tool", "line", /^(?:npm|pnpm|yarn|bun|dotnet tool|composer) (?:.* )?(?:-g|--global|global)\b/],
  [
    "install",
    "line",
    /^(?:npm|pnpm|bun|deno) (?:-\S+ (?:[^-\s]\S* )?)*(?:ci|i|install|add|clean-install|rm|remove|uninstall)(?:\s|$)|^yarn(?: install| add| -|$)(?!-cwd \S+ (?!install))/,
  ],
  [
    "install",
    "words",
    /\b(?:pip3?|poetry|pipenv|pdm|uv|rye|pixi|conda|bundle|composer|conan|vcpkg|pod|playwright|cypress) (?:bin \S+ )?(?:install|sync|update|require|add)\b/,
  ],
  [
    "install",
    "words",
    /^(?:go (?:mod download|get)|cargo fetch|mix (?:deps\.(?:get|compile)|local\.)|dotnet (?:\w+ )?restore|swift package resolve|\w+ pub get|bundle$)/,
  ],
  [
    "test",
    "words",
    /(?:^|[\s/])(?:py\.?test|unittest|nextest|vitest|jest|mocha|rspec|phpunit|pest|ctest)(?:\s|$)|^(?:go|cargo|dotnet|mix|swift|deno|bun|flutter|dart) (?:\+\S+ )?test(?:\s|$)/,
  ],
  ["prepare", "words", /\b(?:migrate|db:\w+|db push|ecto\.\w+|createdb)\b/],
  [
    "publish",
    "words",
    /deploy|publish|upload|codecov|coveralls|codacy|sonar|chromatic|test-reporter|nx-cloud|\b(?:release|goreleaser|push|login|twine|vercel|netlify|wrangler|firebase|flyctl|heroku)\b/,
  ],
  [
    "publish",
    "line",
    /^(?:gh|aws|gcloud|gsutil|az|kubectl|scp|ssh|rsync|git (?:commit|tag))\s|\b(?:terraform|tofu) apply|\bpulumi up|\bhelm (?:install|upgrade)|\s--push\b|^curl\b.*\s(?:-[TFd]|-X ?P|--(?:data|form|upload|request P))/,
  ],
  [
    "tool",
    "line",
    /^(?:sudo|curl|wget|service|systemctl|git config)\s|^docker(?:[ -]compose.* (?:up|pull|build)| pull| network| run.* (?:-d|--detach))\b/,
  ],
  [
    "prepare",
    "line",
    /^(?:mkdir|cp|mv|ln|rm|touch|chmod|tar|unzip|sed|sleep|echo|printf|cat|psql|mysql|git (?:submodule|lfs))\s|^cmake (?!.*--(?:build|workflow))|^docker (?:buildx )?build|\b(?:venv|virtualenv|meson setup|(?:npm|bundle|poetry|composer) config)(?:\s|$)/,
  ],
  [
    "lint",
    "words",
    /lint|\b(?:fmt|gofmt|rustfmt|format|prettier|biome|ruff|black|isort|flake8|mypy|pyright|tsc|type-?check|types|typing|vet|clippy|staticcheck|rubocop|standardrb|credo|dialyzer|phpcs|phpstan|psalm|php-cs-fixer|pint|shellcheck|codespell|pre-commit|spotless\w*|deps\.unlock|detekt|analyze|audit)\b|^(?:cargo|deno|npm|pnpm|yarn|bun) (?:run )?check\b/,
  ],
  ["build", "line", /^\S*(?:mvnw?|gradlew?) .*(?:-DskipTests|maven\.test\.skip|-x test)/],
  ["test", "words", /^\S*(?:mvnw? .*\b(?:verify|install|package)|gradlew? .*\bbuild)\b|\b(?:rake|mvnw?)$/],
  ["prepare", "words", /install|bootstrap|\bsetup(?!\.py)|\bdeps\b|dependencies/],
  ["test", "words", /(?<!la|at)test(?!\w*\/)|[a-z]Test|\b(?:specs?|unit|e2e|tox|nox|ci|check|verify)\b(?!\/)/],
  [
    "test",
    "line",
    /^(?:node|tsx) .*--test\b|\b(?:run|make|just|task) cov(?:er(?:age)?)?$|\bcargo (?:llvm-cov|tarpaulin)/,
  ],
  ["prepare", "words", /configure|autogen|autoreconf|generate|codegen|prepare/],
  ["build", "words", /build|compile|assemble|^(?:make|ninja|cmake)\b/],
];

function kindOfOne(command: string): CommandKind {
  const line = command.replace(WRAPPERS, "");
  const texts = { line, words: line.replace(OPTIONS, "") };
  return ROWS.find(([, read, pattern]) => pattern.test(texts[read]))?.[0] ?? "other";
}

/** Through these files, a step changes the steps after it. */
const STEERS_RUNNER = /\bGITHUB_(?:ENV|PATH|OUTPUT)\b/;

/** A command in the background checks nothing, whatever its name. */
export function kindOfCommand(script: string): CommandKind {
  const kinds = splitAt(script, ["\n", ";", "&&", "||"]).flatMap((pipeline) => {
    const [first = "print", ...filters] = splitAt(pipeline, ["|"]).map(kindOfOne);
    return [first, ...filters.filter((kind) => kind !== "other")];
  });
  if (STEERS_RUNNER.test(script)) kinds.push("tool");
  const kind = PRECEDENCE.find((one) => kinds.includes(one)) ?? "other";
  return /^[^\n]*&$/.test(script) && kind !== "publish" && kind !== "tool" ? "prepare" : kind;
}
