import ts from "typescript";
import { expect, test } from "vitest";
import { aSettledTask } from "../../simulation/story.ts";

const WRITES = [
  "task.iteration++;",
  'task.stage = "ready";',
  "task.holds.push({ kind: 'plan', since: 0 });",
  "task.branch.green = undefined;",
  "task.feedback.a = '';",
  "for (const item of task.items) item.attempt = 1;",
  "for (const run of activeRuns(task)) run.settled = true;",
  "context.task = task;",
];

test("the compiler refuses a rule that assigns to the task", () => {
  const file = `${process.cwd()}/src/core/decide/bad-rule.ts`;
  const source = [
    'import type { Rule } from "./step.ts"; import { activeRuns } from "../task/queries.ts"; export const bad: Rule = (context) => { const { task } = context;',
    ...WRITES,
    "return undefined; };",
  ].join("\n");
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
    ts.sys,
    ".",
  );
  const host = ts.createCompilerHost(options);
  const readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, Object.assign(host, { readFile }));

  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  const lines = errors.map((error) => source.split("\n")[error.file.getLineAndCharacterOfPosition(error.start).line]);
  expect(lines).toEqual(WRITES);
});

test("each record's transitions are named in the debug log", async () => {
  const { task, ralph } = await aSettledTask({ settings: { review: { when: "never" } } });
  const names = [];
  ralph.controller.debug = ({ transitions }) => names.push(...transitions);
  task.push({ "slip.js": "BUG a slip\n" });
  await ralph.settles();

  expect(names.join()).toMatch(/headMoved.*verificationStarted.*workRejected.*runStarted.*runSettled.*workCommitted/);
});
