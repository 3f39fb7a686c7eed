import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { actionIn, headlineOf } from "../../src/cli/local/live.ts";
import { toolCall } from "../../src/core/agents/clis/agent.ts";
import { aProject, DONE, judgedBy, until } from "./project.ts";

const SECRET = "a-secret-that-is-long-enough";

/** Two items at once, whose agents talk, try to steer the terminal, and wait. */
function twoAgents(env = {}) {
  const stories = ["left", "right"].map((id) => ({ id, title: `Paint the ${id} side`, passes: false, dependsOn: [] }));
  const files = { "prd.json": JSON.stringify({ userStories: stories }), ".github/ralph.yml": "env: [MY_TOKEN]\n" };
  const project = aProject(files, { env: { MY_TOKEN: SECRET, ...env } });
  const agent = project.agent(String.raw`
    echo "{\"costUsd\": 0.$N}" > "$RALPH_DIR/usage.json"
    printf 'Reading\n\033[2J\033]0;title\007\033[31mEditing\033[0m %s with %s\a\n\n' $N $MY_TOKEN
    until [ -e "$OUT/go" ]; do sleep 0.05; done; touch "file-$N"; ${DONE}`);
  const flags = [...agent, ...judgedBy("true"), "--max-parallel=2", "--model=small"];
  const running = project.start("run", "--tasks=prd.json", ...flags);
  const finish = () => (writeFileSync(join(project.outside, "go"), ""), running.ended);
  return { output: running.output, finish };
}

test("a terminal shows each running item's role, model, time, cost and latest action", async () => {
  const terminal = "Object.assign(process.stdout,{isTTY:true,columns:50,rows:24})";
  const { output, finish } = twoAgents({ NODE_OPTIONS: `--import=data:text/javascript,${terminal}` });
  const footer = () => stripVTControlCharacters(output.stdout.split("\x1b[?7l").at(-1));
  await until(() => /Editing 1[^]*Editing 2|Editing 2[^]*Editing 1/.test(footer()));

  expect(footer()).toMatch(/> #1 builder \(small\) \d+s, \$0.10 {2}Paint the le.*\n {4}Editing 1 with \[redacted\]\n/);
  expect(footer()).toMatch(/> #2 builder \(small\) \d+s, \$0.20 {2}Paint the ri.*…\n {4}Editing 2 with \[redacted\]\n/);
  for (const row of footer().split("\n")) expect(row.length).toBeLessThan(50);
  const { code, stdout } = await finish();
  expect(code).toBe(0);
  for (const steering of ["\x1b[2J", "\x1b]", "\x07"]) expect(stdout).not.toContain(steering);
});

test("a pipe gets the same as plain lines, and no line twice", async () => {
  const { output, finish } = twoAgents();
  await until(() => output.stdout.split("Editing").length > 2);
  const { stdout } = await finish();

  expect(stdout).toMatch(/^ {4}#2 builder \(small\) \d+s, \$0.20: Editing 2 with \[redacted\]$/m);
  expect(stdout.match(/Editing/g)).toHaveLength(2);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test.each([
  [80, "#3 builder (claude-sonnet-4-5) 2m 5s, $?  Add the locale field"],
  [50, "#3 builder (claude-sonnet-4-5) 2m 5s, $?  Add the…"],
  [30, "#3 builder (claude…) 2m 5s, $?"],
  [16, "#3 bu… 2m 5s, $?"],
])("in %i columns the time and the cost stay", (width, line) => {
  const agent = { model: "claude-sonnet-4-5", costUsd: () => undefined };
  expect(headlineOf({ label: "#3 builder", title: "Add the locale field", since: 0, agent }, 125_000, width)).toBe(
    line,
  );
});

test.each([
  [toolCall("Bash", { description: "Test", command: 'npm test -- "a b"' }), 'Bash npm test -- "a b"'],
  [toolCall("Write", { file_path: "src/a.ts", content: "word ".repeat(500) }), "Write src/a.ts"],
  [toolCall("command_execution", "ls\n-l"), "command_execution ls -l"],
  [toolCall("Bash", { command: "echo \x1b[2Jhi\x9b" }), "Bash echo hi"],
  [toolCall("TodoWrite", { todos: [] }), 'TodoWrite {"todos":[]}'],
  ["10%\r50%\r\n\x1b[0m\n", "50%"],
  ["> a quote", "> a quote"],
])("the action in %j", (output, action) => {
  expect(actionIn(`Earlier words\n${output}\n`)).toBe(action);
});
