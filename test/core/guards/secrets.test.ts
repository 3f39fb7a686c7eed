import { expect, test } from "vitest";
import { findSecrets, redactSecrets } from "../../../src/core/guards/secrets.ts";
import { githubToken, issued, privateKey } from "./made-up.ts";

test.each([
  ["a GitHub token", githubToken()],
  ["a GitHub token", `github_pat_${issued(82)}`],
  ["an Anthropic key", `sk-ant-api03-${issued(95)}`],
  ["an OpenAI key", `sk-proj-${issued(120)}`],
  ["an OpenRouter key", `sk-or-v1-${issued(64, "0123456789abcdef")}`],
  ["an AWS access key", `AKIA${issued(16).toUpperCase()}`],
  ["an AWS secret key", `aws_secret_access_key = ${issued(40)}`],
  ["a Google API key", `AIza${issued(35)}`],
  ["a Slack token", `xoxb-${issued(12, "123456789")}-${issued(24)}`],
  ["a Stripe key", `sk_live_${issued(24)}`],
  ["an npm token", `npm_${issued(36)}`],
  ["a GitLab token", `glpat-${issued(20)}`],
  ["a private key", privateKey()],
  ["a private key", privateKey().replaceAll("\n", "\\n")],
  ["a private key", privateKey().replaceAll("\n", "\r\n")],
])("%s is found and redacted", (kind, secret) => {
  expect(findSecrets(`key="${secret}"`)[0]?.kind).toBe(kind);
  expect(redactSecrets(`key="${secret}"`)).toBe('key="[redacted]"');
});

test.each([
  `ghp_${"x".repeat(36)}`,
  `ghp_${"a".repeat(36)}`,
  "AKIAIOSFODNN7EXAMPLE",
  "sk-ant-api03-your-key-goes-here-and-nowhere-else",
  privateKey().replace(/\n[^]*\n/, "\n...\n"),
  `sha512-${issued(20)}AKIA${issued(16).toUpperCase()}`,
])("a placeholder or a chance likeness is no secret: %s", (text) => {
  expect(findSecrets(text)[0]?.kind).toBeUndefined();
  expect(redactSecrets(text)).toBe(text);
});

test("a placeholder does not hide a secret after it", () => {
  expect(findSecrets(`ghp_${"x".repeat(36)}\\n${githubToken()}`)[0]?.kind).toBe("a GitHub token");
});
