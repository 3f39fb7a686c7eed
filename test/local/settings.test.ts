import { expect, test } from "vitest";
import { settingsFor } from "../../src/cli/local/settings.ts";
import { agentChoiceFor } from "../../src/core/agents/agent-choice.ts";
import { AGENTS } from "../../src/core/agents/clis/index.ts";
import { aProject } from "./project.ts";

const FILE = `agent: claude
models: [haiku]
roles:
  reviewer: { model: opus, prompt: Be strict. }
  planner: { agent: claude, model: opus }
`;

test("--agent drops the models that the file chose for another agent, and keeps the rest", () => {
  const { dir } = aProject({ ".github/ralph.yml": FILE });
  const under = (agent) => settingsFor(dir, { agent, verify: ["true"] }, []);
  const models = (agent) =>
    ["builder", "reviewer", "planner"].map((role) => agentChoiceFor(under(agent), role, 0).model);
  expect(models("claude")).toEqual(["haiku", "opus", "opus"]);
  expect(models("codex")).toEqual([AGENTS.codex.models.mid, AGENTS.codex.models.mid, "opus"]);
  expect(under("codex").roles.reviewer.prompt).toBe("Be strict.");
});
