import { expect, test } from "vitest";
import { digestText } from "../../../src/core/ci-logs/digest.ts";

const fingerprint = (message) => digestText("test", `--- FAIL: TestOpen\n    a_test.go:9: ${message}`).fingerprint;

test.each([
  ['bad cookie "visit=…"', "Zq81%2FkLw0PvXn3Rt", "m4Yb%2BTc9xHdJ7sKe"],
  ["GET /orders/…/items gave 500", "V1StGXR8_Z5jdHi6B-myT", "4f90d13a_zQpLx7-WnB2k"],
  ["no user …", "clx8k2m9q0001zr4h7w3vbn5t", "clx9p4w7j0003qk8d2x6mfg1z"],
  ["no order …", "01J9ZQ4XK7M2V8RBT3N6WHC5DP", "01JA2F7GQ9X4K1ZMW8T5RNB3YV"],
  ["cus_… was refused", "Nf8xKq2LbZ7wRt", "Pz3mVy9HcJ4dXk"],
  ["bad signature …=", "/k3Jx+9QzLw7Pv2Rt8Yb", "Xc4Hd+0mKs/6TqW1nZf/"],
  ["csrf token: …", "ab3xyz", "k9door"],
  ["pod web-… crashed", "7d9f8b6c5d-x2x4z", "5c6b7d8f9c-qkwrt"],
  ["no row user_…", "0b1c2d3e-aaaa-4bbb-8ccc-0123456789ab", "fedcba98-1111-4222-9333-ba9876543210"],
])("a random token does not change the fingerprint: %s", (message, one, other) => {
  expect(fingerprint(message.replace("…", one))).toBe(fingerprint(message.replace("…", other)));
});

test.each([
  ["status=500 visit=Zq81kLw0PvXn3Rt", "status=403 visit=Zq81kLw0PvXn3Rt"],
  ["GET /orders/Zq81kLw0PvXn3Rt/items", "GET /orders/Zq81kLw0PvXn3Rt/total"],
  ["GET /orders/Zq81kLw0PvXn3Rt", "GET /users/Zq81kLw0PvXn3Rt"],
  ["undefined: parseHTTP2Frame", "undefined: writeHTTP2Frame"],
  ["undefined: toStringOnEmpty", "undefined: stringToInt64Conv"],
  ["ERR_HTTP2_STREAM_ERROR", "ERR_HTTP2_SESSION_ERROR"],
  ["no target x86_64-pc-windows-msvc", "no target aarch64-pc-windows-msvc"],
  ["token: expired", "token: missing"],
  ["a\n--- FAIL: TestS2I64xF32", "a\n--- FAIL: TestS2I32xF64"],
])("different errors keep different fingerprints: %j", (one, other) => {
  expect(fingerprint(one)).not.toBe(fingerprint(other));
});
