import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentChoiceFor } from "../../src/core/agents/agent-choice.ts";
import { Settings } from "../../src/core/settings/settings.ts";
import type { Session } from "../../src/worker/options.ts";
import { aRepository, filesOf } from "../worker/repository.ts";
import { aModel, APPROVE, COMPLETE, DUMMY_KEY, inTurn, REAL_AGENTS } from "./model.ts";

const SKILL = "---\nname: tidy\ndescription: Sweep the zebra crossing.\n---\nKeep it tidy.\n";

describe.each(REAL_AGENTS)("the real %s", (agent) => {
  const agentChoice = agentChoiceFor(Settings.parse({ agent, preset: "frontier" }), "builder", 1);

  test("builds with its state files and skills, and goes on with its conversation without paying twice", async () => {
    const repo = aRepository({ "skills/tidy/SKILL.md": SKILL });
    const moves = [
      { read: `${repo.dir}/.wiggum/ralph/progress.md` },
      { skill: "tidy" },
      { write: `${repo.dir}/new.txt` },
    ];
    const model = await aModel(agent, inTurn(...moves, { shell: "env; echo $RALPH_ROLE > role.txt" }, COMPLETE));
    let session: Session | undefined;
    const iterate = (prompt: string) =>
      repo.run(
        "",
        { agentChoice, prompt, skills: ["skills"] },
        { env: model.everything, session, onSession: (next) => (session = next) },
      );

    const first = await iterate("The first prompt.");
    expect(first, repo.log()).toMatchObject({ status: "complete", usage: { inputTokens: 5000, outputTokens: 250 } });
    expect(first.usage.costUsd).toBeGreaterThan(0);
    expect(filesOf(first)).toEqual({ "new.txt": "written\n", "role.txt": "builder\n" });
    expect(model.heard[1]).toContain("Earlier notes.");
    expect(model.heard[2]).toContain("Keep it tidy.");
    expect(JSON.stringify(first) + repo.log()).not.toContain(DUMMY_KEY);

    const second = await iterate("The second prompt.");
    expect(model.heard.at(-1)).toMatch(/The first prompt\..*The second prompt\./s);
    expect(second.usage, repo.log()).toEqual(first.usage);
  });

  test("as reviewer can read, and cannot change a file", async () => {
    const repo = aRepository();
    const moves = [{ write: `${repo.dir}/new.txt` }, { shell: "touch shell.txt" }];
    const model = await aModel(agent, inTurn(...moves, { read: `${repo.dir}/.wiggum/ralph/progress.md` }, APPROVE));
    const result = await repo.run(
      "",
      { agentChoice, role: "reviewer", diffFrom: repo.commit },
      { env: model.everything },
    );
    expect([result.failure, result.message], repo.log()).toEqual([undefined, APPROVE.say]);
    expect(["new.txt", "shell.txt"].filter((name) => existsSync(join(repo.dir, name)))).toEqual([]);
    expect(model.heard.at(-1)).toContain("Earlier notes.");
  });

  test("with no key at all names the secret", async () => {
    const model = await aModel(agent, () => ({ status: 401 }));
    const { failure } = await aRepository().run("", { agentChoice }, { env: model.env });
    expect(failure).toMatchObject({ kind: "auth", message: expect.stringContaining("Set the repository secret") });
  });

  test("with a bad key names the secret, and costs nothing", async () => {
    const model = await aModel(agent, () => ({ status: 401 }));
    const result = await aRepository().run("", { agentChoice }, { env: model.everything });
    expect(result).toMatchObject({ failure: { kind: "auth" }, usage: { costUsd: 0 } });
  });
});

test.each(["claude", "opencode"] as const)(
  "the real %s, going on for ever, is stopped at its allowance",
  async (agent) => {
    const model = await aModel(agent, ({ step }) => ({ shell: `echo ${step} > count; sleep 0.2` }));
    const order = { agentChoice: agentChoiceFor(Settings.parse({ agent }), "builder", 0), allowanceUsd: 0.006 };
    const result = await aRepository().run("", order, { env: model.everything });
    expect(result).toMatchObject({ failure: { kind: "allowance" }, changes: [{ path: "count" }] });
    // Three responses of $0.0025 each: the last one crosses the line.
    expect(result.usage.costUsd).toBe(0.0075);
  },
);
