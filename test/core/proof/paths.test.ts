import { expect, test } from "vitest";
import { classifierOf } from "../../../src/core/proof/paths.ts";

const USUAL = {
  test: `src/a.test.ts test/parse.js __tests__/a.jsx tests/test_a.py app/tests.py pkg/a_test.go tests/cli.rs spec/a_spec.rb
    src/test/java/ATest.java App.Tests/CartTests.cs Tests/AppTests/CartTests.swift tests/CartTest.php test/a_test.exs
    lib/a_test.cc test/a_test.dart t/basic.t features/pay.feature test/run.sh`,
  fixture: `src/__snapshots__/a.test.ts.snap pkg/testdata/in.go tests/data.json tests/helpers.py test/helpers/db.js
    test/fixtures/a.test.js fixtures/users.yml src/snapshots/a.snap src/test/resources/a.xml tests/README.md`,
  runner: "conftest.py tests/conftest.py pytest.ini jest.config.js .mocharc.yml phpunit.xml.dist spec/spec_helper.rb",
  docs: "README.md docs/guide.rst CHANGELOG LICENSE-MIT docs/img/a.png spec/design.md",
  manifest: "package.json pyproject.toml go.mod requirements.txt",
  "test-packages": "package-lock.json Cargo.lock go.sum requirements-dev.txt",
  source: `src/a.ts src/lib.rs src/click/testing.py starlette/testclient.py src/contest.js src/latest/a.js docs/conf.py
    src/main/java/test/TestMode.java app/fixtures/users.json src/prompt.md src/history.js api.spec.yaml`,
};

test.each(Object.entries(USUAL))("the usual places of the kind %s", (kind, paths) => {
  expect(paths.split(/\s+/).filter((path) => classifierOf([])(path) !== kind)).toEqual([]);
});

test("globs replace the usual places, but not a runner's settings", () => {
  const paths = ["checks/sum.lua", "checks/sum.json", "test/a.js", "pytest.ini"];
  expect(paths.map(classifierOf(["checks/"]))).toEqual(["test", "fixture", "source", "runner"]);
});

test.each([
  ["runner", "sh tools/all.sh"],
  ["runner", "./tools/all.sh --fast {files}"],
  ["source", "sh tools/all.sh | grep 42"],
])("a script is of the kind %s when the command is %s", (kind, command) => {
  expect(classifierOf([], command)("tools/all.sh")).toBe(kind);
});
