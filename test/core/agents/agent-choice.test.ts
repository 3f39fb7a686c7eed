import { expect, test } from "vitest";
import { agentChoiceFor, topRung } from "../../../src/core/agents/agent-choice.ts";
import { Settings } from "../../../src/core/settings/settings.ts";
import type { Role } from "../../../src/core/agents/roles.ts";

function cast(written: object, role: Role, rung = 0) {
  const { agent, model, effort } = agentChoiceFor(Settings.parse(written), role, rung);
  return [typeof agent === "string" ? agent : agent.command, model, effort].filter(Boolean).join(" ");
}
const ladder = (written: object, role: Role = "builder") =>
  Array.from({ length: topRung(Settings.parse(written)) + 1 }, (_, rung) => cast(written, role, rung));

test.each([
  ["standard", "opus", ["sonnet", "opus"], "sonnet"],
  ["economic", "sonnet", ["haiku", "sonnet", "opus"], "sonnet"],
  ["strong-gate", "opus", ["haiku", "sonnet", "opus"], "opus"],
  ["fast", "sonnet", ["sonnet low"], "haiku"],
  ["frontier", "opus", ["opus", "opus max"], "opus"],
])("the preset %s plans with %s, builds with %j and reviews with %s", (preset, planner, builders, reviewer) => {
  const all = [cast({ preset }, "planner"), ...ladder({ preset }), cast({ preset }, "reviewer", 2)];
  expect(all).toEqual([planner, ...builders, reviewer].map((model) => `claude ${model}`));
});

test("mixed builds with one vendor and reviews with another", () => {
  expect([cast({ agent: "mixed" }, "builder"), cast({ agent: "mixed" }, "reviewer")]).toEqual([
    "claude sonnet",
    "codex gpt-6.1-sol",
  ]);
});

test("a CLI without effort has no rung that differs in effort alone", () => {
  expect(ladder({ agent: "gemini", preset: "frontier" })).toEqual(["gemini pro"]);
});

test("models are the ladder, which fast climbs only when told to", () => {
  const models = ["small", "large"];
  expect(ladder({ models })).toEqual(["claude small", "claude large"]);
  expect(cast({ models }, "builder", 9)).toBe("claude large");
  expect(ladder({ models, preset: "fast" })).toEqual(["claude small low"]);
  expect(ladder({ models, preset: "fast", escalateOnPlateau: true })).toHaveLength(2);
  expect(cast({ models, escalateOnPlateau: false }, "builder", 1)).toBe("claude small");
});

test("a role's own settings win, and the builder's models do not go to another agent", () => {
  const roles = { builder: { model: "mine", effort: "high" }, researcher: { agent: "gemini" } };
  expect(ladder({ models: ["small", "large"], roles })).toEqual(["claude mine high"]);
  expect(cast({ models: ["small"], roles }, "researcher")).toBe("gemini flash");
});

test("a command runs in every role that names no other, with no model unless one is given", () => {
  const written = { agent: { command: "./mine" }, roles: { planner: { agent: "codex" } } };
  expect([...ladder(written), cast(written, "reviewer"), cast(written, "planner")]).toEqual([
    "./mine",
    "./mine",
    "codex gpt-6-astra",
  ]);
  expect(ladder({ ...written, models: ["small", "large"] }, "researcher")).toEqual(["./mine small", "./mine large"]);
});
