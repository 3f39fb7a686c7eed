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

test.each([
  [{ model: "mine" }, ["mine", "opus"]],
  [{ preset: "frontier" }, ["opus", "opus"]],
] as const)("%j wins over the file's ladder, and leaves the reviewer its own model", (flags, models) => {
  const settings = settingsFor(aProject({ ".github/ralph.yml": FILE }).dir, { ...flags, verify: ["true"] }, []);
  expect(["builder", "reviewer"].map((role) => agentChoiceFor(settings, role, 0).model)).toEqual(models);
});
