import { expect, test } from "vitest";
import { aProject, DONE, exit, judgedBy } from "./project.ts";

test("a file that the agent made and git ignores does not help the gates, and the agent is told of it", async () => {
  const project = aProject({ ".gitignore": "lib/\n" });
  const agent = project.agent(`mkdir -p src/lib; echo true > src/lib/u.sh; echo '. ./src/lib/u.sh' > main.sh
    [ $N = 1 ] || git add --force src/lib; ${DONE}`);

  expect(await project.json("run", "Do it", ...agent, ...judgedBy("sh main.sh"))).toMatchObject({
    code: 0,
    attempt: 2,
  });
  expect(project.seen("prompt-2")).toMatch(/ignores .*src\/lib\/u\.sh/);
  expect(project.has("src/lib/u.sh")).toBe(true);
});

test.each([
  ["fixes a file", "echo tidy > file", "grep tidy file"],
  ["fixes and stages a file", "echo tidy > file; git add file", "grep tidy file"],
  ["makes a file", "[ ! -e file ] || touch missing", "test -e missing"],
])("a gate that %s does not help the next", async (_, first, second) => {
  const project = aProject();
  const onlyAfter = (gate) => `[ -e made ] || exit 0; ${gate}`;
  expect(await project.run("echo untidy | tr t T > file; touch made", onlyAfter(first), second)).toEqual(exit(2));
});

test("every gate has what setup made, and the ignored output of earlier gates and verdicts", async () => {
  const gates = [
    "mkdir -p out; echo >> out/cache; rm config",
    "grep port config && test -e tool && cp out/cache $HOME/cache",
  ];
  const settings = { setup: "echo port >> config; touch tool", gates: gates.map((command) => ({ command })) };
  const project = aProject({ ".gitignore": "out/\n", config: "", ".github/ralph.yml": JSON.stringify(settings) });

  const agent = project.agent("touch made-$N");
  expect(await project.ralph("run", "Do it", ...agent, "--review=never", "--iterations=2")).toEqual(exit(0));
  expect(project.seen("cache")).toBe("\n\n");
});

test("new attributes apply to the files that have not changed, as in a fresh clone", async () => {
  const project = aProject({ "run.sh": "true\n" });
  const agent = project.agent(`touch made; [ $N = 1 ] || { echo '*.sh text eol=crlf' > .gitattributes; ${DONE}; }`);
  expect(await project.ralph("run", "Do it", ...agent, ...judgedBy("sh run.sh"), "--max-attempts=1")).toEqual(exit(2));
});
