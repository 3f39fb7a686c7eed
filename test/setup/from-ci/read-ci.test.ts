import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { SETTINGS_FILE } from "../../../src/core/settings/settings.ts";
import { diagnose } from "../../../src/setup/doctor/diagnose.ts";
import { nextSteps } from "../../../src/setup/next-steps.ts";
import { summary } from "../../../src/setup/summary.ts";
import { WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { pinStep } from "../../../src/setup/workflows/pin-steps.ts";
import { PINS } from "../../../src/setup/workflows/pins.ts";
import { ci, CI_FILE, type Files } from "../../fixtures/setup/projects.ts";
import { aFolder } from "../checkout.ts";

const CHECKOUT = "{ uses: actions/checkout@v7 }";
const onUbuntu = (...lines: string[]) => ["runs-on: ubuntu-latest", ...lines].join("\n    ");
const job = (id: string, steps: string, more = "") =>
  `  ${id}: { runs-on: ubuntu-latest, ${more} steps: [${CHECKOUT}, ${steps}] }\n`;
const workflow = (...jobs: string[]) => `on: pull_request\njobs:\n${jobs.join("")}`;

async function setUpFrom(text: string, files: Files = {}) {
  const folder = aFolder({ [CI_FILE]: text, ...files });
  const result = await folder.setUp();
  const { steps } = folder.work();
  return {
    folder,
    result,
    ...result.settings,
    commands: result.settings.gates.map(({ command }) => command),
    toolchain: steps.slice(steps.findIndex(({ uses }) => uses?.includes("checkout")) + 1, -3),
    said: summary(result).join("\n"),
    written: folder.read(WORKER_FILE) + JSON.stringify(result.settings),
  };
}

describe("never carried over", () => {
  test("a secret, a deployment, an upload, a cache or a disabled step, and each is named", async () => {
    const { written, said, commands, setup } = await setUpFrom(
      ci(
        [
          "{ uses: actions/setup-node@v4, with: { cache: npm, token: '${{ secrets.MIRROR }}' } }",
          "uses: actions/cache@v4",
          "{ if: false, run: sudo apt-get install retired }",
          "run: npm ci && ./deploy-preview.sh && npm test",
          "uses: actions/upload-artifact@v4",
          "{ name: Publish it, run: ./ship }",
        ],
        onUbuntu("env: { CODECOV_TOKEN: '${{ secrets.CODECOV_TOKEN }}' }"),
      ),
    );
    expect({ setup, commands }).toEqual({ setup: "npm ci", commands: ["npm test"] });
    for (const word of ["MIRROR", "actions/cache", "retired", "deploy-preview", "./ship", "CODECOV_TOKEN"]) {
      expect(written).not.toContain(word);
      expect(said).toContain(word);
    }
  });

  test("a composite action that would deploy from the default branch, where the worker starts", async () => {
    const steps = "[{ run: pipx install tox, shell: bash }, { if: github.ref == 'refs/heads/main', run: ./ship }]";
    const { toolchain } = await setUpFrom(ci(["uses: ./prepare", "run: tox"]), {
      "prepare/action.yml": `runs: { steps: ${steps} }`,
    });
    expect(toolchain).toEqual([{ run: "pipx install tox", shell: "bash" }]);
  });
});

test.each([
  [["{ run: npm test, env: { KEY: '${{ secrets.STRIPE }}' } }"], "", "needs the secret STRIPE"],
  [["run: npm test"], "env: { KEY: '${{ secrets.STRIPE }}' }", "needs the secret STRIPE"],
  [["run: echo ${{ secrets.DOTENV }} > .env", "run: npm test"], "", "may need `echo"],
  [["run: npm test"], "services: { db: { image: db, env: { A: '${{ secrets.DB }}' } } }", "may need the service db"],
  [
    ["run: npm test"],
    "container: { image: ghcr.io/a/b, credentials: { password: '${{ secrets.PAT }}' } }",
    "may need the container",
  ],
  [["uses: actions/download-artifact@v4", "run: npm test"], "", "may need actions/download-artifact"],
  [["run: npm start &", "run: npm test"], "", "may need `npm start &`"],
  [["{ run: npm test, continue-on-error: true }"], "", "may fail in CI too"],
  [["run: npm test -- ${{ github.event.pull_request.title }}"], "", "needs `github.event.pull_request.title`"],
  [["run: npm test -- $GITHUB_BASE_REF"], "", "needs $GITHUB_BASE_REF"],
  [["run: npx nx affected -t test"], "", "compares commits"],
])("%j in a job with %j is a comment: it %s", async (steps, more, why) => {
  const { folder, commands, said, written } = await setUpFrom(ci(steps, onUbuntu(more)));
  expect(commands).toEqual([]);
  expect(folder.read(SETTINGS_FILE)).toContain(`# Not a gate: it ${why}`);
  expect(said).toContain(why);
  expect(said).toContain("There is no gate");
  expect(written).not.toMatch(/secrets\.(?!ANTHROPIC|CLAUDE)/);
});

test("a gate runs under sh as its step does under bash, in its folder and with its variables", async () => {
  const script = 'source ./values\nif [[ $A == "it\'s \\$1" ]]; then\n  ./test ${{ github.workspace }}\nfi';
  const step = JSON.stringify({
    run: script,
    "working-directory": "my api",
    env: { A: "it's $1", B: "${{ github.workspace }}/b" },
  });
  const { folder, commands } = await setUpFrom(ci([step], onUbuntu("env: { NODE_OPTIONS: --trace-gc }")), {
    "my api/values": "export C=c",
    "my api/test": 'echo "$1 $B $C $NODE_OPTIONS"',
  });
  execFileSync("chmod", ["+x", "my api/test"], { cwd: folder.dir });
  const output = execFileSync("/bin/sh", ["-c", commands[0]], { cwd: folder.dir, encoding: "utf8" });
  expect(output.replaceAll(/\/\S*shop/g, "ROOT")).toBe("ROOT ROOT/b c --trace-gc\n");
  expect(folder.work()).not.toHaveProperty("env");
});

test("the container, services, checkout options and variables of every level reach Ralph's step", async () => {
  const { folder, env, result } = await setUpFrom(
    `env: { A: a }\n${ci(
      [
        'run: echo "D=$(date)" >> "$GITHUB_ENV"',
        "{ run: swift test, env: { PORT: '${{ job.services.db.ports[5432] }}' } }",
      ],
      onUbuntu(
        "container: { image: 'swift:6', env: { C: c } }",
        "services: { db: { image: postgres, ports: [5432] } }",
        "env: { B: b }",
      ),
    ).replace("checkout@v7", "checkout@v7\n        with: { submodules: true, ref: main }")}`,
  );
  const { container, steps } = folder.work();
  expect(env.toSorted()).toEqual(["A", "B", "C", "D", "PORT"]);
  expect(container).toEqual({ image: "swift:6", env: { C: "c" } });
  expect(steps[0].run).toContain("safe.directory");
  expect(steps[2].with).toEqual({ "persist-credentials": false, submodules: true });
  expect(steps.at(-3).env).toMatchObject({ D: "${{ env.D }}", PORT: "${{ job.services.db.ports['5432'] }}" });
  expect(await diagnose(folder.dir)).toEqual([]);
  expect(nextSteps(result, { labelled: true }).join()).not.toContain("`env` names");

  await folder.setUp({ agent: "kiro" });
  expect(folder.work()).toMatchObject({
    container,
    steps: { 5: { env: { KIRO_API_KEY: "${{ secrets.KIRO_API_KEY }}" } } },
  });
});

test("CI's order is kept, and the proof builds before it tests", async () => {
  const steps = [
    "pip install -r req.txt",
    "sudo ./drivers",
    "mkdir out && cd out\ncmake ..\nmake\nctest",
    "./coverage-badge",
  ];
  const { toolchain, setup, commands, proof } = await setUpFrom(ci(steps.map((run) => JSON.stringify({ run }))));
  expect(toolchain).toEqual([{ run: steps[0] }, { run: steps[1] }]);
  expect(setup).toBe("pip install -r req.txt && mkdir -p out && (cd out && cmake ..)");
  expect(commands).toEqual(["cd out && make", "cd out && ctest"]);
  expect(proof.command).toBe("(cd out && make) && (cd out && ctest)");
});

describe("of several jobs", () => {
  test("the plain tests on Linux are chosen, with the lint that needs nothing more", async () => {
    const { commands, said } = await setUpFrom(
      workflow(
        job("e2e", "{ run: npm run e2e }"),
        job("test-mac", "{ run: npm run test:mac }").replace("ubuntu", "macos"),
        job("test-main", "{ run: npm run test:main }", "if: github.event_name == 'push',"),
        job("lint", "{ run: npm ci }, { run: npm run lint }"),
        job("spell", "{ run: pipx install codespell }, { run: codespell }"),
        job("node", "{ run: npm ci }, { run: npm test }"),
      ),
    );
    expect(commands).toEqual(["npm run lint", "npm test"]);
    expect(said).toMatch(/Not sure +codespell/);
  });

  test("each project's folder gets its own gate", async () => {
    const { gates, setup, toolchain } = await setUpFrom(
      workflow(
        job("api", "{ uses: actions/setup-go@v6 }, { run: cd api && go test ./... }"),
        job(
          "web",
          "{ uses: actions/setup-node@v6 }, { run: npm ci }, { run: npm test }",
          "env: { A: a }, defaults: { run: { working-directory: web } },",
        ),
      ),
      { "api/go.mod": "", "web/package.json": "{}" },
    );
    expect(toolchain).toHaveLength(2);
    expect(setup).toBe("cd web && A=a npm ci");
    expect(gates).toMatchObject([
      { pathPrefix: "api/", command: "cd api && go test ./..." },
      { pathPrefix: "web/", command: "cd web && A=a npm test" },
    ]);
  });

  test("Copilot's toolchain wins, and CI's adds to it", async () => {
    const node = (version: number) => `{ uses: actions/setup-node@v6, with: { node-version: ${version} } }`;
    const { toolchain } = await setUpFrom(
      workflow(job("test", `${node(20)}, { uses: oven-sh/setup-bun@v2 }, { run: bun test }`)),
      {
        ".github/workflows/copilot-setup-steps.yml": workflow(job("copilot-setup-steps", node(24))),
      },
    );
    expect(toolchain).toMatchObject([{ with: { "node-version": "24" } }, { uses: "oven-sh/setup-bun@v2" }]);
  });

  test("tests in another repository's workflow are guessed, as a comment", async () => {
    const { commands, setup, said } = await setUpFrom(
      workflow("  test: { uses: acme/ci/.github/workflows/node.yml@v1 }"),
      {
        "package.json": '{ "scripts": { "test": "node --test" } }',
      },
    );
    expect({ commands, setup }).toEqual({ commands: [], setup: "npm install --no-package-lock" });
    expect(said).toMatch(/Not sure +npm test[^]*acme\/ci.*\n.*in another repository/);
  });
});

test.each([
  ["actions/setup-node@v4", PINS.node],
  ["actions/setup-node@v99", `actions/setup-node@${"c".repeat(40)} # v99`],
  ["gradle/actions/setup-gradle@v5", `gradle/actions/setup-gradle@${"c".repeat(40)} # v5`],
  ["dtolnay/rust-toolchain@stable", "dtolnay/rust-toolchain@stable"],
  ["dtolnay/rust-toolchain@1.85.0", "dtolnay/rust-toolchain@1.85.0"],
])("%s is pinned as %s", async (uses, pinned) => {
  expect(await pinStep(`- uses: ${uses}`, async () => "c".repeat(40))).toBe(`- uses: ${pinned}`);
});

test("a version that only CI knows gets a warning", async () => {
  const ruby = "{ uses: ruby/setup-ruby@v1, with: { ruby-version: '${{ needs.list.outputs.latest }}' } }";
  const { said } = await setUpFrom(workflow(job("test", `${ruby}, { run: rake }`)));
  expect(said).toMatch(/warning +The worker lacks `ruby-version` of ruby\/setup-ruby/);
});

describe("a matrix", () => {
  const withMatrix = (matrix: string, steps: string) =>
    setUpFrom(workflow(job("test", steps, `strategy: { matrix: { ${matrix} } },`)));

  test.each([
    ["check: [WITH_VALGRIND, WITH_SANITIZERS, PLAIN]", "check", "PLAIN"],
    ["sanitizer: [address, none]", "sanitizer", "none"],
  ])("gives its plainest entry: %s", async (matrix, key, value) => {
    const { commands } = await withMatrix(matrix, `{ run: "make test MODE=\${{ matrix.${key} }}" }`);
    expect(commands).toEqual([`make test MODE=${value}`]);
  });

  test.each([
    ["node: [20, 22]", "{ if: matrix.node == 20, run: npm run lint }, { run: npm run test }", ["lint"]],
    ["script: [test, lint, typecheck]", '{ run: "npm run ${{ matrix.script }}" }', ["typecheck"]],
  ])("has its other entries' checks proposed as comments: %s", async (matrix, steps, [script]) => {
    const { commands, folder, said } = await withMatrix(matrix, steps);
    expect(commands).not.toContain(`npm run ${script}`);
    expect(folder.read(SETTINGS_FILE)).toMatch(
      new RegExp(`another entry of the matrix.*\n.*# - command: npm run ${script}`),
    );
    expect(said.split(`npm run ${script}`)).toHaveLength(2);
  });
});
