import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readConfig } from "../../app/config.ts";
import { EVENTS, PERMISSIONS } from "../../app/manifest.ts";

const ENV = { APP_ID: "1", PRIVATE_KEY: "key", WEBHOOK_SECRET: "secret" };

test.each([
  [{ WEBHOOK_SECRET: undefined }, /WEBHOOK_SECRET is not set/],
  [{ WEBHOOK_SECRET: " " }, /WEBHOOK_SECRET is not set/],
  [{ APP_ID: "", PRIVATE_KEY: "" }, /APP_ID is not set[^]*PRIVATE_KEY_PATH/],
  [{ RALPH_SWEEP_SECONDS: "5m" }, /RALPH_SWEEP_SECONDS must be a number of seconds/],
  [{ RALPH_SWEEP_SECONDS: "0" }, /RALPH_SWEEP_SECONDS must be a number of seconds/],
  [{ RALPH_PACING: "no" }, /RALPH_PACING must be one of on, off/],
  [{ GHE_HOST: "https://git.example.com" }, /GHE_HOST must be a host name/],
])("the App will not start with %o", (changes, message) => {
  expect(() => readConfig({ ...ENV, ...changes })).toThrow(message);
});

test("by default it is paced, and sweeps every five minutes", () => {
  expect(readConfig(ENV)).toMatchObject({
    share: 1,
    leaseMs: 120_000,
    sweepMs: 300_000,
    baseUrl: "https://api.github.com",
  });
});

test("it can be unpaced, on Enterprise Server", () => {
  const config = readConfig({ ...ENV, RALPH_PACING: "OFF", GHE_HOST: "git.example.com" });

  expect(config).toMatchObject({ share: undefined, leaseMs: 10_000, baseUrl: "https://git.example.com/api/v3" });
});

test("app.yml asks for what the App uses, and is private", () => {
  const manifest = parse(readFileSync(new URL("../../app/app.yml", import.meta.url), "utf8"));

  expect([manifest.default_permissions, manifest.default_events, manifest.public]).toEqual([
    PERMISSIONS,
    EVENTS,
    false,
  ]);
});
