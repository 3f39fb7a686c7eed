import { expect, test } from "vitest";
import { diagnose } from "../../../src/setup/doctor/diagnose.ts";
import { nextSteps } from "../../../src/setup/next-steps.ts";
import { summary } from "../../../src/setup/summary.ts";
import { WORKER_FILE } from "../../../src/setup/workflows/common.ts";
import { PROJECTS } from "../../fixtures/setup/projects.ts";
import { aFolder } from "../checkout.ts";

const codes = async (folder) => (await diagnose(folder.dir)).map(({ check }) => check);

test.each([
  ["claude", "bedrock", "CLAUDE_CODE_USE_BEDROCK", "AWS_ROLE_ARN"],
  ["claude", "vertex", "CLAUDE_CODE_USE_VERTEX", "GCP_REGION"],
  ["claude", "foundry", "CLAUDE_CODE_USE_FOUNDRY", "ANTHROPIC_FOUNDRY_RESOURCE"],
  ["gemini", "vertex", "GOOGLE_GENAI_USE_VERTEXAI", "GCP_SERVICE_ACCOUNT"],
] as const)(
  "%s on %s signs in through OIDC, with a warning and no key, and an upgrade keeps that",
  async (agent, cloud, flag, variable) => {
    const folder = aFolder(PROJECTS.go);
    const result = await folder.setUp({ agent, cloud });
    const [signIn, ralph] = folder.work().steps.slice(-4);
    const written = folder.read(WORKER_FILE);

    expect([signIn.id, ralph.env[flag], written.includes("secrets.")]).toEqual([cloud, true, false]);
    expect(summary(result).join("\n")).toContain("With `id-token: write`, the agent can");
    expect(nextSteps(result, { labelled: true }).flat()).toContain(`gh variable set ${variable}`);
    expect(await codes(folder)).toEqual(["worker-oidc"]);
    await folder.setUp({ force: true });
    expect(folder.read(WORKER_FILE)).toBe(written);

    folder.edit(WORKER_FILE, /^ +id-token.*\n/m, "");
    expect(await codes(folder)).toEqual(["worker-no-oidc"]);
  },
);

test("an agent that cannot use the cloud is refused", async () => {
  await expect(aFolder(PROJECTS.go).setUp({ agent: "codex", cloud: "bedrock" })).rejects.toThrow(
    "needs the agent claude",
  );
});

test("the workflow installs Kiro, and doctor misses that step", async () => {
  const folder = aFolder(PROJECTS.go);
  await folder.setUp({ agent: "kiro" });
  expect([folder.work().steps.at(-4).run, await codes(folder)]).toEqual([
    expect.stringContaining("cli.kiro.dev/install"),
    [],
  ]);

  folder.edit(WORKER_FILE, /^ +- name: Install Kiro[^]*?\n\n/m, "");
  expect(await codes(folder)).toEqual(["agent-not-installed"]);
});
