import assert from "node:assert/strict";
import { test } from "node:test";
import { slug } from "./slug.mjs";

test("published links keep working", () => assert.equal(slug("Hello, World!"), "hello-world"));
