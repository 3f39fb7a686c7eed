import { describe, expect, test } from "vitest";
import { verdictOf } from "../../../src/core/checks/verdict.ts";

const CI = { required: [], ignore: [], human: [], settle: 30, startDeadline: 600, deadline: 10_000 };
const GREEN = { state: "green", human: [] };
const PENDING = { state: "pending" };

const check = (name, state, more = {}) => ({ id: name, name, state, at: 0, rerunnable: true, ...more });
const passed = check("test", "passed");
const absent = (cause, ...names) => ({ state: "absent", cause, names });
const verdict = (checks, { ci = {}, ...more } = {}) =>
  verdictOf({ checks, ci: { ...CI, ...ci }, required: [], expected: [], since: 0, now: 1000, ...more });

describe("green", () => {
  test("needs one real success, and does not mind skipped checks beside it", () => {
    expect(verdict([passed, check("docs", "skipped")])).toEqual(GREEN);
    expect(verdict([check("docs", "skipped")])).toEqual(absent("skipped", "docs"));
    expect(verdict([])).toEqual(absent("none"));
  });

  test.each(["failed", "cancelled"])("is lost to one %s check, even while others run", (state) => {
    const bad = check("e2e", state);

    expect(verdict([passed, bad])).toEqual({ state: "red", failed: [bad], finished: true });
    expect(verdict([check("lint", "pending"), bad])).toEqual({ state: "red", failed: [bad], finished: false });
  });

  test("waits for a check that runs or is held", () => {
    expect(verdict([passed, check("e2e", "pending")])).toEqual(PENDING);
    expect(verdict([passed, check("e2e", "held")])).toEqual(absent("held", "e2e"));
  });

  test("waits out the quiet period after the latest check, or after CI last had cause to start", () => {
    const checks = [passed, check("lint", "passed", { at: 100 })];

    expect(verdict(checks, { now: 129 })).toEqual({ state: "pending", until: 130 });
    expect(verdict(checks, { now: 130 })).toEqual(GREEN);
    expect(verdict(checks, { since: 200, now: 229 })).toEqual({ state: "pending", until: 230 });
  });

  test("with no quiet period, does not wait for a check whose clock is ahead", () => {
    expect(verdict([check("test", "passed", { at: 2000 })], { ci: { settle: 0 } })).toEqual(GREEN);
  });
});

describe("a check that has not appeared", () => {
  test.each([
    ["any at all", [], {}, absent("none")],
    ["a usual one", [passed], { expected: ["test", "e2e"] }, GREEN],
    ["one that the rules require", [passed], { required: ["test", "e2e"] }, absent("required", "e2e")],
    ["one that the settings require", [passed], { ci: { required: ["e2e"] } }, absent("required", "e2e")],
  ])("is waited for until `ci.startDeadline`: %s", (_name, checks, evidence, then) => {
    expect(verdict(checks, { ...evidence, since: 50, now: 649 })).toEqual({ state: "pending", until: 650 });
    expect(verdict(checks, { ...evidence, since: 50, now: 650 })).toEqual(then);
  });

  test("is not waited for once it is there", () => {
    expect(verdict([passed, check("e2e", "passed")], { expected: ["e2e"], now: 30 })).toEqual(GREEN);
  });

  test.each(["ignore", "human"])("is not waited for when `ci.%s` lists it", (key) => {
    const evidence = { ci: { [key]: ["other", "cla"] }, required: ["cla"], expected: ["cla"], now: 30 };

    expect(verdict([passed], evidence)).toEqual(GREEN);
  });

  test("is not waited for when all the others were skipped", () => {
    expect(verdict([check("test", "skipped")], { expected: ["e2e"], now: 30 })).toEqual(absent("skipped", "test"));
  });
});

describe("a required check", () => {
  test("is not met by being skipped, and is named once", () => {
    const evidence = { required: ["e2e"], ci: { required: ["e2e"] } };

    expect(verdict([passed, check("e2e", "skipped")], evidence)).toEqual(absent("required", "e2e"));
    expect(verdict([passed, check("e2e", "passed")], evidence)).toEqual(GREEN);
  });

  test("counts although `ci.ignore` covers it", () => {
    const ci = { ignore: ["e2e*"], required: ["e2e linux"] };

    expect(verdict([passed, check("e2e linux", "failed")], { ci }).state).toBe("red");
    expect(verdict([check("e2e linux", "passed"), check("e2e mac", "failed")], { ci })).toEqual(GREEN);
  });
});

describe("a check that only a person can satisfy", () => {
  test.each([
    ["pending", ["cla"]],
    ["failed", ["cla"]],
    ["passed", []],
    ["skipped", []],
  ])("leaves the work green when it is %s", (state, human) => {
    expect(verdict([passed, check("cla", state)], { ci: { human: ["cla"] } })).toEqual({ state: "green", human });
  });

  test("may be required, and holds only the merge", () => {
    expect(verdict([passed, check("cla", "human")], { required: ["cla"] })).toEqual({ state: "green", human: ["cla"] });
    expect(verdict([passed], { ci: { required: ["cla"], human: ["cla"] } })).toEqual(GREEN);
  });

  test("is no success of the work's", () => {
    expect(verdict([check("cla", "passed")], { ci: { human: ["cla"] } })).toEqual(absent("none"));
  });

  const inRelease = (name, state, more = {}) => check(name, state, { workflow: "Release", ...more });
  const run = (state) => inRelease("Release", state, { run: true });
  const gate = (state) => inRelease("sign-off", state);

  test.each([
    ["its own unfinished run", [gate("human"), run("pending"), check("cla", "human")], "green"],
    ["its own run, while it is pending", [gate("pending"), run("pending")], "green"],
    ["no run once it has passed", [gate("passed"), run("pending")], "pending"],
    ["no failed run", [gate("human"), run("failed")], "red"],
    ["no other job of its run", [gate("human"), inRelease("build", "pending")], "pending"],
    ["no other workflow's run", [gate("human"), check("CI", "pending", { workflow: "CI", run: true })], "pending"],
  ])("excuses %s", (_name, checks, state) => {
    expect(verdict([passed, ...checks], { ci: { human: ["sign-off"] } }).state).toBe(state);
  });
});

describe("a name in the settings", () => {
  const ignoring = (pattern) =>
    verdict([passed, check("unit (node 20)", "failed", { workflow: "Build" })], { ci: { ignore: [pattern] } }).state;

  test.each(["UNIT (Node 20)", "build", "Build / unit (node 20)", "unit*", "*20)", "u*node*)", "*unit*(*20*"])(
    "%s covers the job `unit (node 20)` of the workflow `Build`",
    (pattern) => expect(ignoring(pattern)).toBe("green"),
  );

  test.each(["unit", "node*", "*node", "unit*deno*", "*node*unit*", "*node*node*", "unit*unit*", "*20*20)", "unit.*"])(
    "%s does not",
    (pattern) => expect(ignoring(pattern)).toBe("red"),
  );
});
