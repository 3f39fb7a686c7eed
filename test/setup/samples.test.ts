import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { SETTINGS_FILE } from "../../src/core/settings/settings.ts";
import { diagnose } from "../../src/setup/doctor/diagnose.ts";
import { summary } from "../../src/setup/summary.ts";
import { WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { PINS } from "../../src/setup/workflows/pins.ts";
import { aFolder } from "./checkout.ts";

async function aSample(name: string) {
  const folder = aFolder({});
  cpSync(new URL(`../fixtures/setup/samples/${name}`, import.meta.url), folder.dir, { recursive: true });
  return { folder, result: await folder.setUp() };
}
const pinned = (pin: string) => pin.split(" ")[0];

const SAMPLES = {
  "composite-and-copilot-steps": {
    toolchain: [{ uses: "./.github/actions/prepare" }],
    setup: "bundle install",
    gates: ["bundle exec rake test"],
    ci: ["CI"],
  },
  "disabled-step": { setup: "npm ci", gates: ["npm run lint"] },
  "doctor-misses-oidc": { setup: "npm ci", gates: ["npm test"], warnings: [/`id-token: write`/] },
  "doctor-secret-false-alarm": { setup: "npm ci", gates: ["npm test"] },
  "go-floor-version": {
    toolchain: [{ uses: pinned(PINS.go), with: { "go-version": "1.24.x" } }],
    gates: ["go test ./..."],
  },
  mise: {
    toolchain: [{ uses: "jdx/mise-action@v3" }, { run: "sudo apt-get install -y zsh" }],
    gates: ["mise run test"],
  },
  service: {
    setup: "npm ci",
    gates: ["npm test"],
    env: ["DATABASE_URL"],
    job: {
      services: { db: { image: "postgres:17", env: { POSTGRES_PASSWORD: "pond" }, ports: ["5432:5432"] } },
      env: { DATABASE_URL: "postgres://postgres:pond@localhost/postgres" },
    },
  },
  "tests-elsewhere": {
    toolchain: [{ uses: pinned(PINS.node) }],
    setup: "npm ci",
    gates: ["npm test"],
    warnings: [/^No Actions workflow checks out the code.*The tests are on CircleCI.*`ci.required`/],
  },
  "tool-configured-not-installed": {
    toolchain: [{ run: "pipx install poetry" }],
    setup: "poetry install",
    gates: ["poetry run pytest"],
  },
  "unknown-stack": {
    toolchain: [{ uses: pinned(PINS.java), with: { distribution: "temurin", "java-version": "21" } }],
    gates: ["./gradlew check"],
  },
  "uv-workspace": { toolchain: [{ uses: "astral-sh/setup-uv@v7" }], gates: ["cd api && uv run bash check.sh"] },
};

test.each(Object.keys(SAMPLES))("%s is set up as its CI says", async (name) => {
  const { warnings = [], ...expected } = SAMPLES[name];
  const { folder, result } = await aSample(name);
  const { setup, gates, env } = result.settings;

  expect({
    toolchain: folder.work().steps.slice(1, -3),
    setup,
    gates: gates.map(({ command }) => command),
    env,
    job: folder.work(),
    ci: result.project.ciWorkflows,
  }).toMatchObject({ toolchain: [], setup: "", env: [], ...expected });
  const findings = (await diagnose(folder.dir)).filter(({ level }) => level !== "note");
  expect(findings.map(({ text, fix }) => `${text} ${fix}`)).toEqual(
    warnings.map((words) => expect.stringMatching(words)),
  );
});

test("--force keeps a service, a variable and a checkout option, and makes no secret of the variable", async () => {
  const { folder } = await aSample("force-drops-services");
  folder.edit(
    WORKER_FILE,
    "    steps:",
    "    services: { db: { image: postgres } }\n    env: { DATABASE_URL: local }\n    steps:",
  );
  folder.edit(WORKER_FILE, "persist-credentials: false", "persist-credentials: false\n          fetch-depth: 0");
  folder.write(SETTINGS_FILE, `${folder.read(SETTINGS_FILE)}env: [DATABASE_URL]\n`);
  const before = folder.files();

  await folder.setUp({ force: true });

  expect(folder.files()).toEqual(before);
});

test("with no toolchain and no gate, setup and doctor both say so", async () => {
  const folder = aFolder({ "build.zig": "" });
  const said = summary(await folder.setUp()).join("\n");
  const findings = (await diagnose(folder.dir)).filter(({ check }) => check.startsWith("no-"));

  expect(findings).toMatchObject([
    { level: "warning", check: "no-toolchain" },
    { level: "warning", check: "no-gate" },
  ]);
  for (const { text } of findings) expect(said).toContain(text);
});

test("`# none` between the marks says that no toolchain is needed, and outlasts an update", async () => {
  const folder = aFolder({ "build.zig": "" });
  await folder.setUp();
  folder.edit(WORKER_FILE, "# --- End of", "# None: the runner has it all.\n      # --- End of");

  const { findings } = await folder.setUp({ agent: "kiro", force: true });

  expect([...findings, ...(await diagnose(folder.dir))].map(({ check }) => check)).not.toContain("no-toolchain");
});
