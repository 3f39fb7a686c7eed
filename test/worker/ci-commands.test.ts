import { expect, test } from "vitest";
import { aboutCi } from "../../src/worker/ci-commands.ts";
import { aFolder } from "../setup/checkout.ts";

const workflow = (on, ...steps) => JSON.stringify({ on, jobs: { test: { "runs-on": "ubuntu-latest", steps } } });

test("a builder is told the commands that check a pull request, and no others", async () => {
  const { dir } = aFolder({
    ".github/workflows/ci.yml": workflow(
      "pull_request",
      { run: "npm ci\nnpm run lint" },
      { run: "go test ./...", "working-directory": "api" },
      { run: "npm run test:old", if: "false" },
      { run: "npm publish" },
    ),
    ".github/workflows/nightly.yml": workflow("schedule", { run: "npm run test:slow" }),
    ".github/workflows/broken.yml": "{",
  });
  expect(await aboutCi(dir)).toContain("```sh\nnpm run lint\ncd api && go test ./...\n```");
});

test("with no workflows there is no section", async () => {
  expect(await aboutCi(aFolder({}).dir)).toBe("");
});
