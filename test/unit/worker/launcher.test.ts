import { expect, test } from "vitest";
import { launch } from "../../../src/worker/process/launcher.ts";

const sh = (script, more = {}) => launch({ argv: ["sh", "-c", script], dir: "/", ...more });

test("words, bytes and exit codes come through as they are", async () => {
  const word = "it's $(x) `y`\n\\";
  expect((await launch({ argv: ["printf", "%s", word], dir: "/" })).stdout.toString()).toBe(word);
  const { code, stdout, stderr } = await sh("cat; head -c 300000 /dev/zero; printf 12 >&2; exit 7");
  expect([code, stdout.equals(Buffer.alloc(300_000)), stderr]).toEqual([7, true, "12"]);
});

test("one command's variables never reach the next, and several run at once", async () => {
  const outputs = await Promise.all(["a", "b"].map((X) => sh("printf $X", { env: { X } })));
  expect(outputs.map(({ stdout }) => stdout.toString())).toEqual(["a", "b"]);
  expect((await sh('printf "$X$HOME"', { env: { HOME: undefined } })).stdout).toHaveLength(0);
});

test("a missing program or folder fails, and so does a shell that dies, without harming later commands", async () => {
  expect((await launch({ argv: ["no-such-program"], dir: "/" })).code).toBe(127);
  expect((await sh("true", { dir: "/no/such/folder" })).code).not.toBe(0);
  await expect(sh("kill -9 $PPID")).rejects.toThrow("ended unexpectedly");
  expect((await sh("true")).code).toBe(0);
});
