/** How code tells a linter, a type checker or a coverage tool to look away. A new way is one word in a row. */

/** How much a suppression covers. A `line` is its own, or the next one when it stands alone. */
export type Reach = "file" | "region" | "line";

const inComment = (...directives: string[]): string =>
  String.raw`(?:\/\/|\/\*\*?|#|<!--|^[ \t]{0,80}\*)[ \t]{0,9}(?:${directives.join("|")})(?![a-z])[^\n]{0,200}`;

const row = (reach: Reach, ...patterns: string[]): string => `(?<${reach}>${patterns.join("|")})`;

/** The first row that matches says how far it reaches. Rules are part of the match, so that one more is noticed. */
export const SUPPRESSION = new RegExp(
  [
    row(
      "file",
      inComment(
        String.raw`@ts-nocheck|(?:biome|deno-lint|deno-coverage)-ignore-(?:all|file)|(?:istanbul|[cv]8) ignore file`,
        String.raw`(?:flake8|ruff): ?noqa|mypy: ?(?:ignore-errors|disable-error-code|allow-)|pylint: ?skip-file|pyre-ignore-all-errors`,
        String.raw`pyright: ?(?:basic|\w{1,60} ?= ?false)|lint:file-ignore|typed: (?:false|ignore)|phpcs:ignoreFile`,
        String.raw`credo:disable-for-this-file|coveralls-ignore-file|ignore_for_file|LCOV_EXCL_FILE`,
      ),
      String.raw`#!\[(?:cfg_attr\([^\]\n]{0,80})?(?:allow|expect)\([^)]{0,300}\)?\]?|@file:Suppress\([^)]{0,300}\)?|@dialyzer\b[^\n]{0,200}`,
    ),
    row(
      "region",
      inComment(
        String.raw`(?:es|ox|style|kt)lint-disable(?!-)|(?:tslint|swiftlint|revive):disable(?![:-])|biome-ignore-start|phpcs:disable`,
        String.raw`(?:istanbul|[cv]8) ignore start|node:coverage disable|[LG]COVR?_EXCL_START|coveralls-ignore-start`,
        String.raw`@codeCoverageIgnoreStart|NOLINTBEGIN|CHECKSTYLE[:.] ?OFF`,
      ),
      String.raw`(?<=^[ \t]{0,80})${inComment("(?:pylint|rubocop|standard): ?(?:disable|todo)(?!-)")}`,
      String.raw`#[ \t]{0,9}(?:pragma (?:warning ?\(? ?disable|(?:GCC|clang) diagnostic ignored)|nullable disable)[^\n]{0,200}`,
    ),
    row(
      "line",
      inComment(
        String.raw`(?:es|ox|style)lint-disable-(?:next-)?line|@ts-(?:ignore|expect-error)|(?:biome|deno-lint|deno-coverage)-ignore|\$FlowFixMe`,
        String.raw`noqa|NOQA|nosec|(?:type|pyright|ty|pyrefly): ?ignore|pyre-(?:ignore|fixme)|pragma:? ?no ?(?:cover|branch)`,
        String.raw`(?:pylint|pytype|rubocop|standard|tslint|swiftlint|revive|credo): ?(?:disable|todo)|shellcheck disable`,
        String.raw`nolint|lint:ignore|#nosec|NOLINT|NOSONAR|NOPMD|nosemgrep|cppcheck-suppress`,
        String.raw`(?:istanbul|[cv]8|node:coverage) ignore (?!stop|end)\w{1,9}|:nocov:|[LG]COVR?_EXCL_(?:BR_)?LINE|coveralls-ignore-next`,
        String.raw`@phpstan-ignore|@psalm-suppress|phpcs:ignore|@codeCoverageIgnore(?!End)|@SuppressWarnings|sobelow_skip`,
      ),
      String.raw`#\[(?:cfg_attr\([^\]\n]{0,80})?(?:allow|expect|coverage)\([^)]{0,300}\)?\]?|\[\[(?:maybe_unused|gsl::suppress)[^\]]{0,80}\]\]`,
      String.raw`@Suppress(?:Warnings|FBWarnings|Lint)?\([^)]{0,300}\)?|@(?:typing\.)?no_type_check\b`,
      String.raw`\[(?:[\w.]{1,40}\.)?(?:SuppressMessage\([^)]{0,300}\)?|ExcludeFromCodeCoverage)\]?`,
      String.raw`\bas (?:any|never)\b|\bas unknown as \w{1,80}|\b(?:typing\.|t\.)?cast\((?:typing\.|t\.)?Any,`,
    ),
  ].join("|"),
  "gm",
);

export const END_OF_REGION =
  /[-: ]enable\b|ignore[- ]?(?:stop|end)|_EXCL_STOP|NOLINTEND|CHECKSTYLE[:.] ?ON|#.{0,40}\b(?:restore|pop)\b/i;

/** Source files in languages whose tests Ralph does not read. Their comments and strings are like JavaScript's. */
export const OTHER_SOURCE = /\.(?:vue|svelte|astro|s?css|dart|scala|groovy)$/;

/** Nobody writes this code in the repository itself, so its suppressions are a tool's or another project's. */
export const NOT_WRITTEN_HERE =
  /(?:^|\/)(?:node_modules|vendor|third[_-]?party|dist|_{0,2}generated_{0,2}|testdata|_{0,2}fixtures_{0,2})\/|\.(?:min|pb|gen|generated|g)\.\w+$|_pb2\.py$/i;
