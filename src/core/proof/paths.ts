import { discoveryLevel, languageOf, TEST_SETUP } from "../guards/flags/languages.ts";
import { matcherOf } from "../guards/globs.ts";
import { named } from "../text/patterns.ts";

export type PathKind =
  | "test" // A file that a runner can be given.
  | "fixture" // What tests read or import: data, snapshots and helpers.
  | "runner" // A runner's settings and hooks, which bear on every test.
  | "docs"
  | "manifest"
  | "test-packages" // Lock files, and lists of packages for development.
  | "source";

const inside = (...folders: string[]): RegExp => new RegExp(`(?:^|/)(?:${folders.join("|")})/`, "i");

const RUNNER = named(
  String.raw`(?:jest|vitest|playwright|cypress|karma|ava|wdio)\.(?:config|conf|workspace|setup)\.[\w.]{2,20}`,
  String.raw`\.(?:mocharc|taprc|nycrc|c8rc)(?:\.\w{2,5})?|mocha\.opts|jasmine\.json|node\.config\.json`,
  String.raw`\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|\.coveragerc|(?:site|user)customize\.py`,
  String.raw`\.rspec|rails_helper\.rb|test_helper\.exs|phpunit\.xml(?:\.dist)?|nextest\.toml|testng\.xml`,
  String.raw`junit-platform\.properties|[^/]+\.runsettings|(?:scripts?|bin|ci)/(?:run[-_]?)?tests?`,
);
const TEST_FOLDER = inside(
  String.raw`tests?|spec|e2e|cypress|__tests__|(?:unit|integration|functional|acceptance)[-_]?tests?|test[-_]?suite`,
  String.raw`src/testFixtures|[^/]+\.(?:Unit|Integration)?Tests?`,
);
/** Folders that their letter case or their place at the top gives away: Xcode's `AppTests`, Gradle's `src/jvmTest`, Perl's `t`. */
const OTHER_TEST_FOLDER = /[a-z](?:UI)?Tests\/|(?:^|\/)src\/\w+Test\/|^t\//;
const TEST_NAME = [
  named(String.raw`[^/]+[._-](?:tests?|spec|unittest)\.\w{1,6}|test_[^/]+\.(?:c|cc|cpp|lua|r)|tests\.rs`),
  /(?:Tests?|Spec|Suite)\.(?:cs|fs|vb|php|swift|scala|groovy|m|cpp|hs)$|\.(?:t|feature|phpt|test-d\.ts)$/,
];
const FIXTURE_FOLDER = inside("__(?:snapshots|fixtures|mocks|image_snapshots)__|test[-_]?data|test[-_]fixtures");
/** These names mean a fixture at the top or among tests. Elsewhere they may be the product's own, as in Django. */
const PLAIN_FIXTURE_FOLDER = "fixtures?|snapshots|goldens?|cassettes";
const TOP_FIXTURE_FOLDER = new RegExp(`^(?:${PLAIN_FIXTURE_FOLDER})/`, "i");
const HELPER = inside(PLAIN_FIXTURE_FOLDER, "helpers?|support|utils?|common|mocks");
const HELPER_NAME = named(String.raw`(?:_[^/]*|helpers?|utils?|common|setup)\.\w+`);
const SNAPSHOT = /\.(?:snap|snapshot|ambr|golden|(?:approved|verified)\.\w+)$/i;
const DATA = /\.(?:json[c5l]?|ya?ml|toml|ini|cfg|xml|html?|css|csv|tsv|txt|md|rst|out|png|jpe?g|svg|h|hpp)$/i;
/** Named like a test by some runner's pattern, but far more often part of a product. */
const LOOK_ALIKE = /(?:^|\/)test(?!s\.|[_.])[^/]*\.py$|(?:^|\/)src\/main\//;

const PROSE = /\.(?:md|markdown|rst|adoc|asciidoc|rdoc)$/i;
const DOCS = named(
  String.raw`(?:README|CHANGE(?:LOG|S)|HISTORY|NEWS|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUT\w+)(?:-\w+)?(?:\.(?:txt|md|rst))?`,
  String.raw`docs?/.+\.(?:txt|mdx|html|png|jpe?g|gif|svg|webp|pdf)`,
);
const MANIFEST = named(
  String.raw`(?:package|composer)\.json|pyproject\.toml|setup\.(?:cfg|py)|requirements[^/]*\.(?:txt|in)|Pipfile`,
  String.raw`Cargo\.toml|go\.mod|Gemfile|[^/]+\.gemspec|pom\.xml|build\.gradle(?:\.kts)?|mix\.exs|pubspec\.yaml`,
);
const TEST_PACKAGES = named(
  String.raw`[^/]+\.lockb?|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum`,
  String.raw`requirements[-_/](?:dev|tests?)\.(?:txt|in)|(?:dev|tests?)[-_]requirements\.(?:txt|in)`,
);

/** A test command that only starts a script of the project's. The group is its path. */
const ONE_SCRIPT = /^(?:(?:ba)?sh (?:\.\/)?|\.\/)([\w./-]+)(?: [^|&;]*)?$/;

/** `globs` is the setting `proof.tests`. It replaces the usual places, but a runner's settings still go with the tests. */
export function classifierOf(globs: string[], command = ""): (path: string) => PathKind {
  const isListed = globs.length > 0 ? matcherOf(globs) : undefined;
  const script = ONE_SCRIPT.exec(command.trim())?.[1];
  return (path) => {
    if (RUNNER.test(path) || TEST_SETUP.test(path)) return "runner";
    if (isListed?.(path)) return isRunnable(path) || !(isFixture(path) || isHelper(path)) ? "test" : "fixture";
    if (!isListed && isInUsualPlace(path)) return isRunnable(path) ? "test" : "fixture";
    if (path === script) return "runner";
    if (TEST_PACKAGES.test(path)) return "test-packages";
    if (MANIFEST.test(path)) return "manifest";
    // Markdown among the source may be a template or a prompt.
    return DOCS.test(path) || (PROSE.test(path) && !/(?:^|\/)src\//.test(path)) ? "docs" : "source";
  };
}

export const goesWithTests = (kind: PathKind): boolean => kind === "test" || kind === "fixture" || kind === "runner";

const isFixture = (path: string): boolean => FIXTURE_FOLDER.test(path) || SNAPSHOT.test(path) || DATA.test(path);
const isHelper = (path: string): boolean => HELPER.test(path) || HELPER_NAME.test(path);

const hasTestName = (path: string): boolean =>
  !LOOK_ALIKE.test(path) && !DATA.test(path) && (discoveryLevel(path) === 2 || TEST_NAME.some((one) => one.test(path)));

function isInUsualPlace(path: string): boolean {
  if (hasTestName(path) || SNAPSHOT.test(path) || FIXTURE_FOLDER.test(path)) return true;
  if (/(?:^|\/)src\/main\//.test(path) || (/^spec\//i.test(path) && PROSE.test(path))) return false;
  return [TEST_FOLDER, OTHER_TEST_FOLDER, TOP_FIXTURE_FOLDER].some((folder) => folder.test(path));
}

function isRunnable(path: string): boolean {
  if (isFixture(path) || inside(PLAIN_FIXTURE_FOLDER).test(path)) return false;
  return hasTestName(path) || (discoveryLevel(path) > 0 && languageOf(path) !== "rust" && !isHelper(path));
}
