import { describe, expect, test } from "vitest";
import { digestText } from "../../../src/core/ci-logs/digest.ts";
import recordings from "../../fixtures/digest/tools.json" with { type: "json" };
import { chatter, failing, job } from "./logs.ts";

const buried = (output) => job(failing("make check", `${chatter(300)}\n${output}\n${chatter(300)}`));

// Each tool was recorded twice on one fault, and once on another.
describe.each(recordings)("the output of $tool", ({ cause, first, again, other }) => {
  test.each([
    ["alone", (output) => output],
    ["in the middle of a long log", buried],
  ])("gives its cause and a fingerprint of that fault, %s", (_, logged) => {
    const digest = digestText("test", logged(first));
    expect(digest).toMatchObject({ kind: "code", text: expect.stringContaining(cause) });
    expect(digestText("test", logged(again)).fingerprint).toBe(digest.fingerprint);
    expect(digestText("test", logged(other)).fingerprint).not.toBe(digest.fingerprint);
  });
});

test.each([
  "  ● cart › adds an item\n\n    Expected: 2\n    Received: 1",
  "  1 failing\n\n  1) cart adds an item:\n     Error: no item",
  "  1) [chromium] › cart.spec.ts:4:1 › adds an item",
  "src/cart.ts(4,1): error TS2304: Cannot find name 'item'.",
  "error[E0425]: cannot find value `item` in this scope\n --> src/cart.rs:4:1",
  "./cart.go:4:1: undefined: item",
  "[ERROR] CartTest.adds -- Time elapsed: 0.1 s <<< FAILURE!\norg.opentest4j.AssertionFailedError: no item",
  "CartTest > adds() FAILED\n    java.lang.IllegalStateException at CartTest.java:4",
  "  1) Cart adds an item\n     Failure/Error: expect(cart.size).to eq(2)",
  "Cart.cs(4,1): error CS0103: The name 'item' does not exist",
  "1) Tests\\CartTest::testAdds\nFailed asserting that 1 is 2.",
  "[  FAILED  ] Cart.Adds (0 ms)",
  "#9 2.310 src/cart.c:4:1: error: expected ';'",
  "web:test:  FAIL  cart.test.ts > adds",
  "npm error code ETARGET\nnpm error notarget No matching version found for cart@9.",
])("a cause is found far from the end: %j", (output) => {
  expect(digestText("test", buried(output))).toMatchObject({ kind: "code", text: expect.stringContaining(output) });
});

test.each([
  "npm error code ECONNRESET",
  "npm error 503 Service Unavailable - GET https://packages.example.com/cart",
  "fatal: unable to access 'https://example.com/a.git/': Could not resolve host: example.com",
  "cart.go:4:2: example.com/a@v1.0.0: dial tcp: lookup example.com on 127.0.0.53:53: server misbehaving",
  "WARNING: Retrying (Retry(total=0, connect=None)) after a broken connection\nERROR: No matching distribution found for a",
  "> Could not GET 'https://packages.example.com/a.pom'. Received status code 403 from server: Forbidden",
  "E: Failed to fetch http://packages.example.com/a.deb  404  Not Found",
  "Error response from daemon: toomanyrequests: slow down",
  "curl: (22) The requested URL returned error: 502",
  "error: could not compile `cart`\nld: final link failed: No space left on device",
  "##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled.",
  "ERROR: Job failed (system failure): pod was evicted",
])("trouble outside the repository is infrastructure: %j", (output) => {
  expect(digestText("test", job(failing("make", `${chatter(300)}\n${output}`))).kind).toBe("infrastructure");
});

test.each([
  "npm warn request failed with ECONNRESET, trying again\nsomething else is wrong",
  "socket hang up\nTypeError: cart is not a function",
  `connection reset by peer\n${chatter(100)}`,
  "--- FAIL: TestRetries/connection reset (0.00s)",
  "not ok 1 - answers 502 Bad Gateway",
  "✓ survives ECONNRESET\nthe totals differ",
  "expected 200, got 503 Service Unavailable",
  "curl: (7) Failed to connect to localhost port 3000",
  "Error: read ECONNRESET\nTests: 1 failed, 4 passed",
  "npm error 404 Not Found - GET https://packages.example.com/no-such-package",
])("trouble that was overcome, simulated or self-made is code: %j", (output) => {
  expect(digestText("test", job(failing("make", output))).kind).toBe("code");
});
