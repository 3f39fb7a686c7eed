import fc from "fast-check";
import { expect, test } from "vitest";
import { Secrets } from "../../src/worker/secrets.ts";
import { aGate } from "./orders.ts";
import { aRepository } from "./repository.ts";

const KEY = `key/${"Zq7+w9Lm".repeat(3)}Xc41Rt08Yu52Io63Pa74Sd85Fg96Hj07Kl18Vb29Nm30Qw41Er52Ty63Ui74`;
const withKey = [{ env: ["MY_KEY"] }, { env: { MY_KEY: KEY } }] as const;

test("only allow-listed variables reach setup, the agent and the gates, and never a GitHub token", async () => {
  const repo = aRepository();
  const env = {
    ...{ GITHUB_TOKEN: "a", INPUT_TOKEN: "b", ACTIONS_RUNTIME_TOKEN: "c", GITHUB_ENV: "d", ANTHROPIC_API_KEY: "e" },
    ...{ PRIVATE: "f", WANTED: "g", JAVA_HOME: "h", RENAMED: "the-job-token" },
  };
  const order = { env: ["WANTED", "GITHUB_TOKEN", "INPUT_TOKEN", "RENAMED"], setup: "env > ~/setup" };
  await repo.run(
    "env > ~/agent; touch x",
    { ...order, gates: [aGate("env > ~/gate")] },
    { env, secrets: ["the-job-token"] },
  );
  for (const phase of ["setup", "agent", "gate"]) {
    const names = repo.seen(phase).match(/^\w+/gm) ?? [];
    expect(names.filter((name) => name in env).sort()).toEqual(["JAVA_HOME", "WANTED"]);
  }
});

test("a key that the agent prints appears in no log and no text of the result", async () => {
  const repo = aRepository();
  const script = `echo "is $MY_KEY" | tee -a $RALPH_DIR/progress.md $RALPH_DIR/feedback.md $RALPH_DIR/pr.md; echo $MY_KEY >&2
    echo "{\\"$MY_KEY\\": \\"$MY_KEY\\"}" > $RALPH_DIR/replies.json; touch x`;
  const result = await repo.run(script, { ...withKey[0], gates: [aGate("echo Error: $MY_KEY; false")] }, withKey[1]);
  expect(result).toMatchObject({ message: "is [redacted]", notes: "is [redacted]", gates: [{ passed: false }] });
  expect(JSON.stringify(result) + repo.log()).not.toContain(KEY.slice(-12));
});

test("a value that the repository already held stops no edit or rename, only a new line with it", async () => {
  const repo = aRepository({ "compose.yml": `password: ${KEY}\n` });
  expect((await repo.run("echo 'port: 1' >> compose.yml", ...withKey)).failure).toBeUndefined();
  expect((await repo.run("mv compose.yml moved.yml", ...withKey)).failure).toBeUndefined();
  expect((await repo.run("echo again $MY_KEY >> compose.yml", ...withKey)).failure?.kind).toBe("withheld");
});

test.each(["echo $MY_KEY > .env", "echo x$MY_KEY | base64 > .env", 'mkdir key; touch "$MY_KEY"', "ln -s $MY_KEY link"])(
  "work that holds a key is withheld: %s",
  async (script) => {
    const result = await aRepository().run(script, ...withKey);
    expect(result).toMatchObject({ changes: [], failure: { kind: "withheld" } });
    expect(JSON.stringify(result)).not.toContain(KEY.slice(-12));
  },
);

test("a key is redacted in any spelling, wherever the chunks break", () => {
  const spellings = [KEY, encodeURIComponent(KEY), ...["", "a", "ab"].map((start) => btoa(start + KEY))];
  const padding = fc.constantFrom(0, 3, 65_500, 70_000);
  fc.assert(
    fc.property(fc.constantFrom(...spellings), padding, fc.nat(120), (spelling, length, cut) => {
      let seen = "";
      const filter = new Secrets([KEY]).filter((text) => (seen += text));
      const bytes = Buffer.from(`${".".repeat(length)}${spelling}.`);
      filter.write(bytes.subarray(0, length + cut));
      filter.write(bytes.subarray(length + cut));
      filter.end();
      expect(seen.replaceAll("\n", "")).toMatch(/^\.*.{0,4}\[redacted\].{0,4}\.$/);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a short value is not taken for a secret", () => {
  expect(new Secrets(["postgres", ""]).foundIn("image: postgres")).toBe(false);
});
