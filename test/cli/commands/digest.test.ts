import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Command } from "commander";
import { afterAll, expect, test, vi } from "vitest";
import { addDigestCommand } from "../../../src/cli/commands/digest.ts";

const folder = mkdtempSync(join(tmpdir(), "ralph-digest-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(path, ...options) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const program = new Command();
  addDigestCommand(program);
  try {
    await program.parseAsync(["digest", path, ...options], { from: "user" });
    return log.mock.calls.join("\n");
  } finally {
    log.mockRestore();
  }
}

function saved(content) {
  writeFileSync(join(folder, "ci.log"), content);
  return join(folder, "ci.log");
}

const LOG = "✖ café is closed\r\n::add-mask::a ##[warning]b\r\n";

test.each([
  ["UTF-8", Buffer.from(LOG)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${LOG}`)],
  ["UTF-16", Buffer.from(`\ufeff${LOG}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${LOG}`, "utf16le").swap16()],
])("a log in %s is read", async (_, content) => {
  expect(JSON.parse(await run(saved(content), "--json"))).toEqual({
    kind: "code",
    text: "CI failed:\n✖ café is closed\n::add-mask::a ##[warning]b",
    fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
  });
});

test("what is printed issues no workflow command", async () => {
  expect(`${await run(saved(LOG))}\n${await run(saved(LOG), "--json")}`).not.toMatch(/^::|##\[/m);
});

test("a missing file, a folder and an archive each get a clear error", async () => {
  await expect(run(join(folder, "none"))).rejects.toThrow("there is no such file");
  await expect(run(folder)).rejects.toThrow("it is a folder");
  await expect(run(saved(gzipSync(LOG)))).rejects.toThrow("it is an archive. Unpack it");
});
