import { expect, onTestFinished, test } from "vitest";
import { BAD_DAY } from "../sandbox/crowd.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const [BRANCH, PATH] = ["ralph/issue-1", "lib/long/a.txt"];
const TEXT = Array.from({ length: 300 }, (_, at) => `línea ${at + 1}\r\n`).join("");
const marked = (text, ...lines) => lines.reduce((all, n) => all.replace(`línea ${n}\r`, "edited $&"), text);

/** Marks the line that its item names. The first also makes the file executable, which the others must not undo. */
const AGENT = `line=\${RALPH_ITEM#Line }; hold "$line"
sed "\${line}s/^/edited /" ${PATH} > "$RUN/edited"; cat "$RUN/edited" > ${PATH}
if [ "$line" = 10 ]; then chmod +x ${PATH}; fi; complete`;

test.each([
  ["with the App", {}],
  ["with three replicas under faults", { replicas: 3, sweepSeconds: 10, skipsIdleTime: true }, BAD_DAY],
  ["without a server", { mode: "actions" }],
])(
  "three items in one file cost three builder runs, and a push meanwhile is kept, %s",
  async (_name, options, faults) => {
    const sandbox = await startSandbox(options);
    onTestFinished(() => sandbox.close());
    if (faults) sandbox.faults.set(faults);
    const world = aRepositoryWithRalph(sandbox, {
      ...{ agent: AGENT, files: { [PATH]: TEXT }, settings: { maxParallel: 3 } },
      ci: `! grep -q "edited línea 150" ${PATH} || test -x ${PATH}`,
    });
    const body = `## Tasks\n${[10, 150, 290].map((line) => `- [ ] [P] Line ${line}\n`).join("")}`;
    await world.maintainer.opensIssue("Edit three lines", { body, labels: ["ralph"] });
    await world.until(() => world.agentRuns().length === 3);

    world.release("290");
    await world.until(() => world.pull());
    world.maintainer.pushes(BRANCH, { [PATH]: marked(world.file(PATH, BRANCH), 70) });
    world.release("10");
    await world.until(() => world.file(PATH, BRANCH).includes("edited línea 10\r"));
    world.release("150");
    const { items } = await world.reaches("ready");

    expect(world.file(PATH, BRANCH)).toBe(marked(TEXT, 10, 70, 150, 290));
    expect(world.agentRuns()).toHaveLength(3);
    expect(items.map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
    expect(world.commits().map(({ parents }) => parents.length)).toEqual([1, 1, 1, 1]);
  },
);
