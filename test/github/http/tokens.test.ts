import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { readConfig } from "../../../app/config.ts";
import { createProbot } from "../../../app/probot.ts";
import { connect } from "../../../src/github/http/connection.ts";
import { aGitHub, Answer, sha, TASK } from "../github.ts";

const TOKEN = "POST /app/installations/1/access_tokens";

test("any number of requests can wait for one installation token", async () => {
  const github = aGitHub({ [TOKEN]: new Answer(201, { token: "ghs_1", expires_at: "2099-01-01T00:00:00Z" }) });
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const env = {
    APP_ID: "1",
    WEBHOOK_SECRET: "secret",
    PRIVATE_KEY: privateKey.export({ type: "pkcs1", format: "pem" }),
  };
  const { probot } = await createProbot({ ...readConfig(env), baseUrl: "http://127.0.0.1:9" }, env);
  const repository = connect(await probot.auth(1), { share: 1 }).repository(TASK.repo);

  const heads = await Promise.all(Array.from({ length: 40 }, () => repository.head("main")));

  expect(new Set(heads)).toEqual(new Set([sha("a")]));
  expect(github.sent(TOKEN)).toHaveLength(1);
});
