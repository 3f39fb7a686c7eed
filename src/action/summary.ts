import type { Order } from "../core/formats/order.ts";
import type { Proof } from "../core/formats/proof.ts";
import type { Result } from "../core/formats/result.ts";
import { dollars } from "../core/messages/format.ts";
import { phrase, tableRow } from "../core/messages/inline.ts";
import { codeBlock } from "../core/text/sanitize.ts";
import { formatDuration, SECOND } from "../core/time.ts";

const MAX_CELL = 200;
const MAX_BLOCK = 8_000;

const section = (heading: string, text = "") => (text ? [`### ${heading}`, codeBlock(text, MAX_BLOCK)] : []);

function proofSummary(key: string, { outcome, summary, runs }: Proof): string {
  const table = runs.map(({ name, passed }) => `${passed ? "passed" : "failed"}  ${name}`).join("\n");
  return `${[
    `## Ralph #${key}: proof`,
    ...section(outcome, `${summary}\n\n${table}`.trim()),
    ...runs.flatMap(({ name, output }) => section(`Output of ${name}`, output)),
  ].join("\n\n")}\n`;
}

/** The job's summary. It shows what the worker reported: the controller decides whether to accept the work. */
export function summaryOf(
  { task, role, iteration, attempt, item, agentChoice, doctor }: Order,
  result: Result,
): string {
  if (doctor) return "## Ralph: doctor\n\nOnly `setup` and the gates ran. `ralph doctor --live` shows how they did.\n";
  if (result.proof) return proofSummary(task.key, result.proof);
  const { costUsd, notional, inputTokens, outputTokens } = result.usage;
  const facts = {
    Item: item,
    Iteration: String(iteration),
    Agent: `${typeof agentChoice.agent === "string" ? agentChoice.agent : "command"} ${agentChoice.model}`,
    Outcome: result.failure?.kind ?? result.status,
    "Files changed": String(result.changes.length),
    Tokens: inputTokens === undefined ? "unknown" : `${inputTokens} in, ${outputTokens ?? "unknown"} out`,
    Cost: costUsd === undefined || costUsd < 0 ? "unknown" : `${dollars(costUsd)}${notional ? " (notional)" : ""}`,
    Time: formatDuration(result.seconds * SECOND),
  };
  const table = [
    tableRow(Object.keys(facts)),
    tableRow(Object.keys(facts).map(() => "---")),
    tableRow(Object.values(facts).map((fact) => phrase(fact, MAX_CELL))),
  ];
  const gates = result.gates.flatMap(({ command, passed, output }) =>
    section(`Gate ${passed ? "passed" : "failed"}`, `$ ${command}\n${output}`),
  );
  return `${[
    `## Ralph #${task.key}: ${role}, attempt ${attempt}`,
    table.join("\n"),
    ...section("What went wrong", result.failure?.message),
    ...gates,
    ...section("The agent's last words", result.message),
  ].join("\n\n")}\n`;
}
