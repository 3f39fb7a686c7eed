import { expect, test } from "vitest";
import { digestText } from "../../../src/core/ci-logs/digest.ts";
import { chatter, failing, job } from "./logs.ts";

const digest = (output) => digestText("test", job(failing("make", output)));
const trace = (frame) => `${frame}\n`.repeat(150);
const FULL = "No space left on device";
const FAULT = "--- FAIL: TestSum (0.02s)\n    sum_test.go:9: sum is 3, want 4";

test.each([
  ["Java", `java.io.IOException: ${FULL}\n${trace("\tat a.B.run(B.java:1)")}CartTest > adds() FAILED`],
  [
    "Python",
    `OSError: [Errno 28] ${FULL}\n${trace('  File "a.py", line 1, in a\n    return b(c)')}ImportError: no cache`,
  ],
  ["Go", `write /tmp/a: ${FULL}\n${trace("main.run(0x1)\n\t/src/a.go:1 +0x1d")}--- FAIL: TestSum (0.02s)`],
  [
    "Rust",
    `thread 'a' panicked at a.rs:1:1:\nOs { code: 28, message: "${FULL}" }\n${trace("  1: a::b\n     at a.rs:1")}`,
  ],
  ["Ruby", `Errno::ENOSPC: ${FULL} @ io_write\n${trace("/gems/a.rb:1:in 'write'")}1 example, 1 failure`],
  ["PHP", `PHP Fatal error: fwrite(): errno=28 ${FULL}\n${trace("#1 /app/a.php(1): write()")}`],
  ["turbo", `  × ${FULL} (os error 28)`],
  ["pip", `ERROR: Could not install packages: OSError(28, '${FULL}')\n${chatter(200)}`],
  ["one of many tests", `CartTest > adds() FAILED\n  java.io.IOException: ${FULL}\n${chatter(200)}\n${FAULT}`],
  ["pytest's summary", `E   OSError: [Errno 28] ${FULL}\nFAILED a.py::test_adds - OSError: [Errno 28] ${FULL}`],
])("a full disk is infrastructure, however much follows it: %s", (_, output) => {
  expect(digest(output)).toMatchObject({ kind: "infrastructure", text: expect.stringContaining(FULL) });
});

test.each([
  `Error: read ECONNRESET\n${trace("    at read (a.js:1:1)")}`,
  "##[warning]You are running out of disk space. Free space left: 0 MB\nld terminated with signal 7",
  "E: You don't have enough free space in /var/cache/apt/archives/.",
  "ERROR: failed to solve: content digest sha256:00aa: not found",
  "ERROR: failed to solve: blob sha256:00aa not found",
  "ERROR: failed to solve: failed to compute cache key: short read: expected 9 bytes but got 0: unexpected EOF",
  "docker: error pulling image configuration: download failed after attempts=6: unknown blob",
  "Error: reading blob sha256:00aa: blob unknown to registry",
  "filesystem layer verification failed for digest sha256:00aa",
])("so is other trouble of a machine or a registry: %#", (output) => {
  expect(digest(output).kind).toBe("infrastructure");
});

test.each([
  `  × stops on ${FULL} 1ms\nTests  1 failed (1)`,
  `CartTest > stops on ${FULL} FAILED`,
  `  when there is no space left on device\n    ✓ stops\n  1 failing`,
  `--- FAIL: TestSave (0.00s)\n    a_test.go:9: got nil, want "${FULL}"`,
  `--- FAIL: TestSaveOnFullDisk (0.00s)\n    a_test.go:9: write a: ${FULL}`,
  `____ test_save ____\n>   raise OSError(28, "${FULL}")\nE   OSError: [Errno 28] ${FULL}`,
  `  ● saves\n\n    ENOSPC: ${FULL}\n\n    > 4 | write.mockRejectedValue(new Error("ENOSPC: ${FULL}"))`,
  `=== RUN   TestDiskFull\nwrite a: ${FULL}\n--- PASS: TestDiskFull (0.00s)\n${FAULT}`,
  `cannot cache: ${FULL}\n${chatter(100)}\n${FAULT}`,
  `cannot cache: ${FULL}\n${chatter(100)}\nTypeError: cart is not a function`,
  `src/a.ts(1,1): error TS2322: Type '"${FULL}"' is not assignable to type 'number'.`,
  `cannot cache: ${FULL}\n✓ saves\n${chatter(100)}\nthe totals differ`,
  "ERROR: failed to solve: registry.example/base:99: not found",
  "Error response from daemon: manifest for base:99 not found: manifest unknown",
  'ERROR: failed to solve: failed to compute cache key: failed to calculate checksum: "/app": not found',
  "Error: blob not found\nTests: 1 failed, 4 passed",
])("a full disk that is only mentioned or staged, and an image that never was, are code: %j", (output) => {
  expect(digest(output).kind).toBe("code");
});
