import { expect, test } from "vitest";
import { kindOfCommand } from "../../../src/core/ci-workflows/command-kinds.ts";
import { commandsOf } from "../../../src/core/ci-workflows/script.ts";

const KINDS = {
  test: [
    "npm run test-ci",
    "deno task test",
    "uv run --group dev tox run",
    "pytest tests/test_format.py",
    "go test ./deploy/...",
    "bundle exec rake",
    "mvn -B verify",
    "mvn --errors --batch-mode",
    "./gradlew build",
    "dotnet test -c Release",
    "vendor/bin/phpunit",
    "xvfb-run -a make check",
    "ctest --output-on-failure",
  ],
  lint: [
    "ruff check src tests",
    "cargo check --tests",
    "mix format --check-formatted",
    "tox -e typing",
    "pnpm run test:types",
  ],
  build: ["cmake --build build --config release", "swift build -c release", "mvn package -DskipTests"],
  install: [
    "npm ci",
    "yarn",
    "cat names | grep eslint | xargs -n1 npm rm --silent",
    "pip install -e '.[test]' codecov",
    "uv sync --group tests",
    "dotnet restore",
    "mix deps.get",
  ],
  tool: [
    "sudo apt-get install -y zsh",
    "go install example.com/lint@latest",
    "npm i -g pnpm",
    'echo "A=1" >> "$GITHUB_ENV"',
  ],
  prepare: ["npx prisma migrate deploy", "cmake -B build -DBUILD_TESTING=ON", "cp .env.test .env", "./test-server &"],
  publish: [
    "npm publish",
    "mvn test deploy",
    "./gradlew check sonar",
    "npm test | codecov",
    "docker push shop",
    "aws s3 sync . s3://shop",
    "terraform apply",
    "curl -X POST https://example.com",
    "bash <(curl -s https://codecov.io/bash)",
    "if true; then\n  make test\n  git push\nfi",
  ],
  print: ["node --version", "echo 'npm test'"],
};

test.each(Object.entries(KINDS))("commands of the kind %s", (kind, commands) => {
  expect(commands.filter((command) => kindOfCommand(command) !== kind)).toEqual([]);
});

test.each([
  ["a && b # c && d\n\n# e\nf \\\n  g |\nh", ["a", "b", "f g | h"]],
  ["echo 'a && b' \"c; d\" $(e && f) x#y", ["echo 'a && b' \"c; d\" $(e && f) x#y"]],
  ["a && b || c\nd", ["a && b || c", "d"]],
  ["a\ncd web\nexport A=1\nb", ["a", "cd web, export A=1, b"]],
  ["for a in b; do\n  c\ndone", ["for a in b; do\n  c\ndone"]],
  ["cat <<END\na\nEND", ["cat <<END\na\nEND"]],
])("the script %j is the commands %j", (script, commands) => {
  expect(commandsOf(script).map(({ after, text }) => [...after, text].join(", "))).toEqual(commands);
});
