import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { finalJson, readReview } from "../../../src/core/formats/answer.ts";
import { parseCommand } from "../../../src/core/decide/intake/command.ts";
import { ledgerComment, ledgerIn } from "../../../src/core/formats/ledger-text.ts";
import { NewerFormat } from "../../../src/core/formats/versions.ts";
import { Ledger } from "../../../src/core/formats/ledger.ts";
import { MAX_RESULT_BYTES, MAX_RESULT_TEXT, readResult } from "../../../src/core/formats/result.ts";
import { MAX_BUDGET_USD } from "../../../src/core/settings/settings.ts";
import { aSettledTask } from "../../simulation/story.ts";

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/v1/${name}`, import.meta.url), "utf8");

/** `FUZZ_RUNS=100000 npx vitest run test/core/formats` makes a long fuzz run of these. */
const seeded = (share = 1) => ({ seed: 1, numRuns: Math.ceil(Number(process.env.FUZZ_RUNS ?? 300) * share) });

const SIGNS = [
  "-->",
  "<!-- ralph:ledger ",
  "@all",
  "#1",
  "\n",
  "\r\n",
  "\u2028",
  "\ud800",
  "\0",
  '"',
  "\\",
  "{",
  "}",
  "```",
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...SIGNS), fc.string({ unit: "binary", maxLength: 6 })))
  .map((parts) => parts.join(""));

/** The text with a few stretches cut out or overwritten. */
const damaged = (original) =>
  fc
    .array(fc.tuple(fc.nat(original.length), fc.nat(12), text), { minLength: 1, maxLength: 3 })
    .map((cuts) => cuts.reduce((all, [at, length, put]) => all.slice(0, at) + put + all.slice(at + length), original));

const pathsIn = (value) =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : [];

/** The same JSON with another value at one place. */
const altered = (json) =>
  fc
    .tuple(
      fc.constantFrom(...pathsIn(JSON.parse(json))),
      fc.oneof(text, fc.double(), fc.constantFrom(-1, 1e308, "__proto__"), fc.jsonValue({ maxDepth: 1 })),
    )
    .map(([path, value]) => {
      const data = JSON.parse(json);
      path.slice(0, -1).reduce((inner, key) => inner[key], data)[path.at(-1)] = value;
      return JSON.stringify(data);
    });

describe("the ledger", () => {
  const comment = fixture("ledger.md");
  const ledger = ledgerIn(comment);

  test("comes back the same from one line of any body, whatever words it holds", () => {
    const property = fc.property(text, text, text, (before, reason, title) => {
      const line = ledgerComment({ ...ledger, reason, title });

      expect(line).toMatch(/^<!-- ralph:ledger [^<>@#\r\n\u2028]* -->$/);
      expect(ledgerIn(`${before}\n${line}\r\nThanks --> all`)).toEqual({ ...ledger, reason, title });
    });
    fc.assert(property, seeded());
  });

  test("reads as a sound ledger, as none, or as too new, however it is damaged", () => {
    const bodies = fc.oneof(
      damaged(comment),
      altered(JSON.stringify(ledger)).map((json) => `<!-- ralph:ledger ${json} -->`),
    );
    const property = fc.property(bodies, (body) => {
      let read;
      try {
        read = ledgerIn(body);
      } catch (error) {
        return error instanceof NewerFormat;
      }
      return read === undefined || Ledger.safeParse(read).success;
    });
    fc.assert(property, seeded());
  });
});

describe("a result", () => {
  const json = fixture("result.json");
  const { nonce } = JSON.parse(json);

  test("is its order's own, lost or refused, however it is damaged", () => {
    const property = fc.property(fc.oneof(damaged(json), altered(json), fc.json()), (input) => {
      const run = readResult(input, nonce);
      return run.state === "finished" ? run.result.nonce === nonce : run.why.length > 0;
    });
    fc.assert(property, seeded());
  });

  test("cannot crash the controller or spoil the ledger, whatever one of its fields holds", async () => {
    const sound = JSON.stringify({ ...JSON.parse(json), failure: undefined });
    const property = fc.asyncProperty(fc.oneof(altered(json), altered(sound)), async (input) => {
      const builder = (order) => ({ run: { text: input.replace(nonce, order.nonce) } });
      const { task } = await aSettledTask({ builder, settings: { maxIterations: 2, budget: { iteration: 1 } } });

      expect(ledgerIn(task.report)).toEqual(task.ledger);
      expect(task.ledger.status).not.toBe("running");
    });
    await fc.assert(property, seeded(0.1));
  });

  test("is lost when it, or one of its texts, is just past its limit", () => {
    const saying = (length) => readResult(JSON.stringify({ ...JSON.parse(json), message: "x".repeat(length) }), nonce);

    expect(saying(MAX_RESULT_TEXT).state).toBe("finished");
    expect(saying(MAX_RESULT_TEXT + 1).state).toBe("lost");
    expect(readResult(json.padEnd(MAX_RESULT_BYTES + 1), nonce).why).toBe("its result is over 40 MB");
  });
});

describe("a reviewer's answer", () => {
  test("is found after any prose, bare or fenced", () => {
    const property = fc.property(text, text, fc.boolean(), (prose, words, fenced) => {
      const answer = { approve: false, findings: [{ blocking: true, text: words }] };
      const json = JSON.stringify(answer, null, 2);

      expect(readReview(`${prose}\n${fenced ? `\`\`\`json\r\n${json}\r\n\`\`\`` : json}\n`)).toEqual(answer);
    });
    fc.assert(property, seeded());
  });

  test("is an object or nothing, however it is damaged", () => {
    const property = fc.property(damaged('So: {"approve": false, "findings": [{"text": "a \\" }"}]}'), (message) => {
      return ["undefined", "object"].includes(typeof finalJson(message)) && readReview(message)?.approve !== true;
    });
    fc.assert(property, seeded());
  });
});

describe("a command", () => {
  const words = fc.constantFrom("stop", "go", "retry", "budget", "item", "add", "drop", "$5", "-1", "1e9", "0", "\n");
  const tail = fc.array(fc.oneof(words, text), { maxLength: 4 }).map((parts) => parts.join(" "));

  test("is always understood as something, and a budget is always in range", () => {
    const property = fc.property(tail, (rest) => {
      const command = parseCommand(`/ralph ${rest}`);
      return command.name !== "budget" || (command.usd > 0 && command.usd <= MAX_BUDGET_USD);
    });
    fc.assert(property, seeded());
  });

  test("counts only at the start of a comment", () => {
    const property = fc.property(
      text.filter((before) => before.trim() !== ""),
      tail,
      (before, rest) => {
        return parseCommand(`${before}\n/ralph ${rest}`) === undefined;
      },
    );
    fc.assert(property, seeded());
  });

  test.each([
    ["\ufeff/Ralph\tSTOP\r\n", { name: "stop" }],
    ["/ralph stop using tabs", { name: "directions", text: "stop using tabs" }],
    ["/ralph retry\r\nuse UTC", { name: "retry", text: "use UTC" }],
    ["/ralph budget $12.50", { name: "budget", usd: 12.5 }],
    ["/ralph budget -5", { name: "mistake" }],
    ["/ralph", { name: "help" }],
  ])("%j reads as %j", (comment, command) => {
    expect(parseCommand(comment)).toMatchObject(command);
  });
});
