// Long tasks through the real controller on the in-memory ports. Calls are port calls, not requests to GitHub.
import { MAX_REPORT } from "../../src/core/messages/report.ts";
import { aTask } from "../simulation/story.ts";
import { completes } from "../simulation/world/agents.ts";

const STRETCH = 30;

/** Each item takes a builder, who leaves long notes, and a reviewer. */
async function run(iterations: number) {
  const list = Array.from({ length: iterations / 2 }, (_, n) => `- [ ] Convert module number ${n + 1}\n`).join("");
  const { task, ralph } = aTask({
    text: "Tasks: tasks.md",
    files: { "tasks.md": list },
    builder: completes({ notes: "What the next context should know. ".repeat(100) }),
    settings: { budget: { task: 10_000, day: 10_000 } },
  });
  const callsAtOrder: number[] = [];
  let body = 0;
  ralph.intercept = (call, args, proceed) => {
    if (call === "runner.start") callsAtOrder.push(ralph.calls.length);
    if (call === "tracker.show") body = Math.max(body, String(args[0]).length);
    return proceed();
  };
  await ralph.settles();

  const prompts = task.orders("builder").map((order) => order.prompt.length);
  const callsFrom = (order: number) => (callsAtOrder[order + STRETCH]! - callsAtOrder[order]!) / STRETCH;
  return {
    ending: `${task.ledger.status} after ${task.ledger.iteration}`,
    body,
    prompt: { early: Math.max(...prompts.slice(0, STRETCH)), most: Math.max(...prompts) },
    calls: { first: callsFrom(0), last: callsFrom(callsAtOrder.length - 2 - STRETCH) },
  };
}

export default async function () {
  const figures = [];
  for (const iterations of [300, 1000]) {
    const { ending, body, prompt, calls } = await run(iterations);
    const name = `${iterations / 2} items`;
    const expected = `ready after ${iterations}`;
    figures.push(
      { figure: `${name}: ending`, value: ending, baseline: "", target: expected, met: ending === expected },
      {
        figure: `${name}: largest report`,
        value: `${body} characters`,
        baseline: "GitHub's limit is 65536",
        target: `under ${MAX_REPORT}`,
        met: body < MAX_REPORT,
      },
      {
        figure: `${name}: largest builder's prompt`,
        value: `${prompt.most} characters`,
        baseline: `${prompt.early} among the first ${STRETCH}`,
        ratio: (prompt.most / prompt.early).toFixed(2),
        target: "1.05 at most",
        met: prompt.most <= 1.05 * prompt.early,
      },
      {
        figure: `${name}: port calls for each of the last ${STRETCH} iterations`,
        value: calls.last.toFixed(1),
        baseline: `${calls.first.toFixed(1)} for the first ${STRETCH}`,
        ratio: (calls.last / calls.first).toFixed(2),
        target: "1 at most",
        met: calls.last <= calls.first,
      },
    );
  }
  return figures;
}
