import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import entries from "../../fixtures/misread/expected.json" with { type: "json" };

const ralph = async (command, file) => {
  const args = ["dist/cli.js", command, `test/fixtures/misread/${file}`, "--json"];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
};

test.each(entries.filter(({ kind }) => kind))("$file is digested", async (entry) => {
  const digest = await ralph("digest", entry.file);
  expect(digest.kind).toBe(entry.kind);
  for (const words of entry.mustContain) expect(digest.text).toContain(words);
  if (entry.sameFingerprintAs)
    expect(digest.fingerprint).toBe((await ralph("digest", entry.sameFingerprintAs)).fingerprint);
});

test.each(entries.filter(({ nextContains }) => nextContains))(
  "$file is read",
  async ({ file, nextContains, ...counts }) => {
    expect(await ralph("tasks", file)).toEqual({ ...counts, next: expect.stringContaining(nextContains) });
  },
);

test.each(entries.filter(({ refusedNaming }) => refusedNaming))("$file is refused", async ({ file, refusedNaming }) => {
  await expect(ralph("tasks", file)).rejects.toMatchObject({ stderr: expect.stringContaining(refusedNaming) });
});
