import { expect, test } from "vitest";
import { attachmentsIn, isAttachment } from "../../../src/core/text/attachments.ts";

const [GITHUB, ENTERPRISE] = ["https://github.com", "https://git.example.com"];

test.each([
  [`${GITHUB}/user-attachments/assets/0a-1b`, GITHUB, true],
  [`${GITHUB}/acme/app/files/12/crash.log`, GITHUB, true],
  ["https://user-images.githubusercontent.com/1/2.png", GITHUB, true],
  [`${ENTERPRISE}/storage/user/3/files/0a-1b`, ENTERPRISE, true],
  ["https://media.git.example.com/user/3/files/0a-1b", ENTERPRISE, true],
  [`${ENTERPRISE}/user-attachments/assets/0a-1b`, GITHUB, false],
  ["http://github.com/user-attachments/assets/0a-1b", GITHUB, false],
  ["https://github.com.example.com/user-attachments/assets/0a-1b", GITHUB, false],
  ["https://user-images.githubusercontent.com@example.com/1/2.png", GITHUB, false],
  ["https://github-production-user-asset-000000.s3.amazonaws.com/1/2.png", GITHUB, false],
  ["https://raw.githubusercontent.com/acme/app/files/1/a.png", GITHUB, false],
  [`${GITHUB}/user-attachments/assets/../../acme/app/archive/main.zip`, GITHUB, false],
])("%s is an attachment for %s: %s", (address, server, expected) => {
  expect(isAttachment(new URL(address), server)).toBe(expected);
});

test("addresses are found once, in links, in tags and bare", () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => `${GITHUB}/user-attachments/assets/${id}`);

  expect(attachmentsIn(`![](${a}) <img src="${b}"> ${c}. ${a} ${GITHUB}/acme/app http://[`)).toEqual([a, b, c]);
});
