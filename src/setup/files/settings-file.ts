import { parseDocument, stringify } from "yaml";
import type { ProposedGate } from "../stacks/stack.ts";
import { indent } from "../workflows/common.ts";

export interface SettingsChoices {
  agent: string | { command: string };
  setup: string;
  gates: ProposedGate[];
}

interface Proposals {
  /** Empty for none. */
  proofCommand: string;
  asComment: boolean;
}

const ONE_LINE = { lineWidth: 0 };
const tidy = (gates: ProposedGate[]) =>
  gates.map(({ pathPrefix, command }) => (pathPrefix ? { pathPrefix, command } : { command }));

/** An App that somebody else upgrades may not know these keys yet, and would then block every task. */
function newKeysSection({ proofCommand: command, asComment }: Proposals): string {
  const section = (purpose: string, value: object) => {
    const setting = stringify(value, ONE_LINE);
    if (!asComment) return `# ${purpose}\n${setting}\n`;
    return `# ${purpose}\n# Uncomment this, unless your App runs an older Ralph than the one that wrote this file.\n${setting.replace(/^(?=.)/gm, "# ")}\n`;
  };
  return (
    (command &&
      section("Runs the tests with and without each change, to see whether they notice it.", { proof: { command } })) +
    section("Keeps one issue that shows what needs you, and what is running.", { dashboard: true })
  );
}

/** A gate that is in doubt is a comment, in its place among the others. */
function gatesSection(gates: ProposedGate[]): string {
  const entries = gates.map((gate) => {
    const entry = stringify(tidy([gate]), ONE_LINE);
    return gate.doubt ? `Not a gate: it ${gate.doubt}.\n${entry}`.replace(/^(?=[^])/gm, "# ") : entry;
  });
  return gates.length > 0 ? `gates:\n${indent(entries.join(""), 2)}` : "gates: []\n";
}

const envSection = (env: string[]): string =>
  env.length > 0
    ? `# Variables that the worker's workflow sets, for \`setup\`, the gates and the agent.\n${stringify({ env })}\n`
    : "";

export function newSettingsFile(
  { agent, setup, gates, env }: SettingsChoices & { env: string[] },
  proposals: Proposals,
): string {
  return `# Ralph's settings. Every key is optional, and \`ralph doctor\` checks this file.
${stringify({ agent }, ONE_LINE)}
# Runs before the agent.
${stringify({ setup }, ONE_LINE)}
# Quick checks after each iteration. A failure goes back to the agent without waiting for CI.
${gatesSection(gates)}
${envSection(env)}${newKeysSection(proposals)}# Dollars. Ralph stops at these.
budget: { iteration: 10, task: 25, day: 100 }
`;
}

/** The user's file with these keys set. Its comments and other keys stay. */
export function editedSettingsFile(text: string, { agent, setup, gates }: Partial<SettingsChoices>): string {
  if ([agent, setup, gates].every((value) => value === undefined)) return text;
  const document = parseDocument(text);
  const present = (document.toJS() ?? {}) as Record<string, unknown>;
  const changes = Object.entries({ agent, setup, gates: gates && tidy(gates) }).filter(
    ([key, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(present[key]),
  );
  if (changes.length === 0) return text;
  if (Object.keys(present).length === 0) document.contents = null;
  for (const [key, value] of changes) document.set(key, document.createNode(value));
  return document.toString(ONE_LINE);
}
