import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { aProject } from "../local/project.ts";
import { PROJECT } from "../sandbox/project.ts";
import { aModel, COMPLETE, inTurn } from "./model.ts";
import { AGENT_PATH, aFolder } from "./tools.ts";

const SPEC = ".kiro/specs/greeting";
const FILES = {
  [`${SPEC}/requirements.md`]: `# Requirements

### Requirement 1

1. WHEN a visitor arrives THEN the shop SHALL greet them in Welsh.
2. WHEN a visitor leaves THEN the shop SHALL say goodbye.
`,
  [`${SPEC}/design.md`]: "# Design\n\nEach phrase is a text file of its own.\n",
  [`${SPEC}/tasks.md`]: `# Implementation Plan

- [ ] 1. Write the phrases
  - [ ] 1.1 Add the greeting
    - _Requirements: 1.1_
  - [ ] 1.2 Add the farewell
    - _Requirements: 1.2_
  - [ ]* 1.3 Add a joke
`,
};

async function installedRalph(): Promise<string> {
  const prefix = aFolder();
  const npm = execa({ env: { PATH: AGENT_PATH, HOME: prefix, npm_config_offline: "true" }, extendEnv: false });
  const { stdout: tarball } = await npm({ cwd: PROJECT })`npm pack --silent --pack-destination ${prefix}`;
  await npm`npm install --prefix ${prefix} ${join(prefix, tarball)}`;
  return join(prefix, "node_modules/.bin/ralph");
}

test.each([
  ["a fresh context each time", []],
  ["--keep-context", ["--keep-context"]],
])("the installed package and the real Claude Code complete a Kiro spec, with %s", async (_, flags) => {
  const model = await aModel("claude", inTurn({ shell: 'echo "$RALPH_ITEM" > phrase-$RALPH_ITERATION.txt' }, COMPLETE));
  const project = aProject(FILES, { env: model.everything });
  const inside = execa({ cwd: project.dir, env: project.env, extendEnv: false, stdin: "ignore" });
  const ralph = await installedRalph();

  const verify = "test -f README.md";
  const { stdout } =
    await inside`${ralph} run --tasks ${SPEC} --agent claude --verify ${verify} --review never --json ${flags}`;

  // Two iterations of two responses, at $0.0025 each.
  expect(JSON.parse(stdout)).toMatchObject({ iteration: 2, costUsd: 0.01 });
  expect(project.read("phrase-1.txt") + project.read("phrase-2.txt")).toMatch(/greeting\n.*farewell\n/);
  expect(project.read(`${SPEC}/tasks.md`).match(/\[.\]/g)).toEqual(["[x]", "[x]", "[x]", "[ ]"]);
  expect(model.heard[0]).toContain("greet them in Welsh");
  const prompts = model.heard.at(-1)?.match(/You are the builder/g);
  expect(prompts).toHaveLength(flags.length > 0 ? 2 : 1);
});
