import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOf, digestText, MAX_DIGEST_CHARACTERS } from "../../../src/core/ci-logs/digest.ts";
import { githubToken, issued, privateKey } from "../guards/made-up.ts";
import { chatter, failing, failure, job, step } from "./logs.ts";

const FAULT = "--- FAIL: TestSum (0.02s)\n    sum_test.go:9: sum is 3, want 4";
const red = (output = FAULT) => job(failing("go test", output));
const cancelled = job(step("go test", "ok  \ta\t1s", "The operation was canceled."));
const outage = job(failing("npm ci", "npm error code ECONNRESET"));
const aggregator = job(failing("exit 1", ""));
const fingerprint = (log) => digestText("test", log).fingerprint;

test("a small output is told whole, and another one has another fingerprint", () => {
  const output = "checking the greeting\n\nthe greeting is Helo";
  expect(digestText("gate", `${output}\n`)).toMatchObject({ kind: "code", text: `gate failed:\n${output}` });
  expect(fingerprint(output)).not.toBe(fingerprint(output.replace("Helo", "Hallo")));
  expect(fingerprint(red("3 is not 4"))).not.toBe(fingerprint(red("5 is not 4")));
});

test("only the step that failed is told", () => {
  const log = job(
    step("npm ci", "npm error code ECONNRESET\nadded 9 packages"),
    failing("go test", FAULT),
    step("upload", "done"),
  );
  expect(digestText("test", log).text).toBe(
    `test failed in \`go test\`:\n${FAULT}\nProcess completed with exit code 1.`,
  );
});

test("a step that only passes on an earlier failure leads to that one", () => {
  expect(digestText("test", job(step("go test || touch red", FAULT), failing("exit 1", ""))).text).toContain(FAULT);
});

test("a group that a script opens is output, not a step", () => {
  expect(digestText("test", red(`##[group]Run the tests\n${FAULT}\n##[endgroup]`)).text).toContain(FAULT);
});

test("a code failure outranks cancelled siblings, outages and aggregators", () => {
  const real = failure("test (20)", red());
  const others = [
    failure("test (22)", cancelled, true),
    failure("e2e", outage),
    failure("done", aggregator),
    failure("all-green", ""),
  ];
  expect(digestOf([...others, real])).toEqual(digestOf([real]));
});

test.each([
  ["only cancelled jobs", [failure("a", cancelled, true), failure("b", "", true)]],
  ["a cancelled job and its aggregator", [failure("a", cancelled, true), failure("done", aggregator)]],
  ["an outage and its aggregator", [failure("a", outage), failure("CI success", red("no"))]],
  [
    "a step that fails after an outage",
    [failure("a", job(failing("npm ci", "ECONNRESET"), step("upload", "", "No files")))],
  ],
  [
    "a lost runner",
    [
      failure("a", [
        ".github:1: The hosted runner lost communication with the server.\n",
        job(step("make", "building")),
      ]),
    ],
  ],
])("%s: infrastructure", (_, failures) => {
  expect(digestOf(failures).kind).toBe("infrastructure");
});

test("a job that hung is a code failure, and shows where it stopped", () => {
  const note = ".github:1: The job has exceeded the maximum execution time of 10m0s\n";
  const digest = digestOf([failure("test", [note, job(step("make", "sorting", "The operation was canceled."))], true)]);
  expect(digest).toMatchObject({
    kind: "code",
    text: expect.stringMatching(/^(?=[^]*sorting)(?=[^]*maximum execution)/),
  });
});

test("a check without any text is a code failure, known by its name", () => {
  const silent = (name) => digestOf([failure(name, "")]);
  expect(silent("lint")).toMatchObject({ kind: "code", text: "lint failed, and printed nothing." });
  expect(silent("lint (20)").fingerprint).toBe(silent("lint (22)").fingerprint);
  expect(silent("lint").fingerprint).not.toBe(silent("test").fingerprint);
});

test("a check's summary and annotations are told, with or without a log", () => {
  const notes = "Quality gate failed\nsrc/a.ts:3: This branch is never taken\n";
  expect(digestOf([failure("scan", notes)]).text).toContain(notes.trim());
  expect(digestOf([failure("scan", [notes, red()])]).text).toMatch(/never taken[^]*sum is 3/);
});

test("one failure across a matrix is told once, whatever its times, places and order", () => {
  const second =
    "--- FAIL: TestHalf (1.5s)\n    /home/runner/work/a/a/half.go:4: nil at 0xc000012345, 2026-01-02 03:04:05";
  const later = "--- FAIL: TestHalf (9.25s)\n    D:\\a\\a\\a\\half.go:7: nil at 0xc0000fedcb, 2026-02-03 04:05:06";
  const legs = [
    failure("test (linux)", red(`${FAULT}\n${second}`)),
    failure("test (windows)", red(`${later}\n${FAULT}`)),
  ];
  const digest = digestOf(legs);
  expect(digest.text).toMatch(/^test \(linux\), test \(windows\) failed/);
  expect(digest.text.split("TestSum")).toHaveLength(2);
  expect(digest.fingerprint).toBe(digestOf([legs[1]]).fingerprint);
});

test("many long failures share the room, and those left out are named", () => {
  const failures = [..."abcdefghij"].map((name) =>
    failure(name, red(`${chatter(90)}\n--- FAIL: Test_${name}\n${chatter(200)}`)),
  );
  const { text } = digestOf(failures);
  expect(text.match(/FAIL: Test_\w/g)).toHaveLength(8);
  expect(text).toMatch(/Also failed: i, j\.$/);
});

test("a thousand errors of one kind leave room for one of another", () => {
  const many = Array.from({ length: 500 }, (_, at) => `src/f${at}.ts(1,1): error TS2307: Cannot find module 'a'.`).join(
    "\n",
  );
  expect(digestText("tsc", `${many}\nsrc/b.ts(1,1): error TS1005: ';' expected.\n${many}`).text).toContain("TS1005");
});

test("the file that a linter names far above an error is told with it", () => {
  const warnings = "  1:1  warning  Unexpected any  no-any\n".repeat(300);
  expect(digestText("lint", `src/cart.ts\n${warnings}  9:1  error  No var  no-var\n${warnings}`).text).toMatch(
    /cart\.ts[^]*No var/,
  );
});

test("a log saved by `gh run view` is read job by job", () => {
  const saved = (name, log) => log.replace(/^/gm, `${name}\tUNKNOWN STEP\t`);
  const log = [saved("lint", job(step("lint", "fine"))), saved("old", cancelled), saved("new", red())].join("\n");
  expect(digestText("CI", log)).toEqual(digestText("new", red()));
});

test("colours, a byte order mark and Windows line ends change nothing", () => {
  const decorated = `\ufeff${red().replace("FAIL", "\x1b[31mFAIL\x1b[0m").replaceAll("\n", "\r\n")}`;
  expect(digestText("test", decorated)).toEqual(digestText("test", red()));
});

test("both ends of an endless line are read", () => {
  const { kind, text } = digestOf([
    failure("a", ["fetching ", ...Array(200).fill("ab ".repeat(9999)), "connection reset"]),
  ]);
  expect([kind, text]).toEqual(["infrastructure", expect.stringMatching(/fetching .* connection reset$/)]);
});

test("secrets are redacted, also where a cut goes through them", () => {
  const long = `${"a ".repeat(1490)}${githubToken()} ${"b ".repeat(900)}`;
  const { text } = digestText("test", `error: bad token ${githubToken()}\n${privateKey()}\n${long}`);
  expect(text).toContain("bad token [redacted]");
  expect(text).not.toContain(issued(10));
});

test("any log gives a digest within the limit, and the same one however it is cut into chunks", () => {
  const pieces = [
    FAULT,
    outage,
    cancelled,
    chatter(60),
    "x".repeat(4100),
    "##[group]Run a",
    "##[endgroup]",
    "##[error]",
  ];
  const unit = fc.oneof(fc.constantFrom(...pieces, "\r", "\n", "\r\n", "\t", "\x1b["), fc.string({ unit: "binary" }));
  const holds = fc.property(fc.array(unit, { maxLength: 20 }), (chunks) => {
    const digest = digestOf([failure("a", chunks)]);
    expect(digest).toEqual(digestText("a", chunks.join("")));
    expect(digest.text.length).toBeLessThanOrEqual(MAX_DIGEST_CHARACTERS);
  });
  fc.assert(holds, { seed: 1, numRuns: 150 });
});
