import { expect, test } from "vitest";
import { findSecrets, redactSecrets } from "../../../src/core/guards/secrets.ts";
import { githubToken, issued, privateKey } from "./made-up.ts";

const upper = (length) => issued(length).toUpperCase();

test.each([
  ["a GitHub token", `ghs_12345_${issued(40)}.${issued(40)}`],
  ["an OpenAI key", `sk-${issued(48)}`],
  ["a Google API key", `GOCSPX-${issued(28)}`],
  ["a Slack token", `xapp-1-${upper(11)}-${issued(13, "123456789")}-${issued(40)}`],
  ["a Slack webhook", `hooks.slack.com/services/T${upper(10)}/B${upper(10)}/${issued(24)}`],
  ["a PyPI token", `pypi-AgEI${issued(80)}`],
  ["a Hugging Face token", `hf_${issued(34, "aBcDeFgHiJkLmNoPqRs")}`],
  ["a SendGrid key", `SG.${issued(22)}.${issued(43)}`],
  ["an Azure storage key", `AccountKey=${issued(86)}==`],
  ["a private key", privateKey().replaceAll("RSA ", "")],
  ["a private key", privateKey().replaceAll("RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK")],
  ["a private key", privateKey().replace("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,1F2E\n\n")],
  ["a private key", privateKey().replace(/\n.{20}/, `\n${"x".repeat(20)}`)],
])("%s is found and redacted whole (%#)", (kind, secret) => {
  expect(findSecrets(`key="${secret}"`)[0]?.kind).toBe(kind);
  expect(redactSecrets(`key="${secret}"`)).toBe('key="[redacted]"');
});

test("a private key is found when it is cut short, or joined from strings", () => {
  expect(findSecrets(privateKey().slice(0, 100))[0]?.kind).toBe("a private key");
  expect(findSecrets(privateKey().replaceAll("\n", '\\n" +\n"'))[0]?.kind).toBe("a private key");
});

test("a secret is found after an escape in a URL", () => {
  expect(findSecrets(`token%3D${githubToken()}`)[0]?.kind).toBe("a GitHub token");
});

test.each([
  ["a key of one repeated letter", privateKey().replace(/\n[^]*\n/, `\n${"A".repeat(64)}\n`)],
  ["a token that ends in repetition", `github_pat_${issued(20)}${"ab".repeat(31)}`],
  ...["your_", "fake_", "_fake", "xxxxxxxx", "000000000000"].map((word) => [word, `glpat-${word}${issued(20)}`]),
])("%s is a placeholder", (_name, text) => {
  expect(findSecrets(text)[0]?.kind).toBeUndefined();
});
