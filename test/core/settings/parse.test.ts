import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { Settings } from "../../../src/core/settings/settings.ts";
import { MAX_PROBLEMS, parseSettings } from "../../../src/core/settings/parse.ts";
import { MAX_SETTINGS_CHARACTERS } from "../../../src/core/settings/syntax.ts";

const FULL = readFileSync("test/fixtures/settings/full.yml", "utf8");
const DEFAULTS = Settings.parse({});
const loop = (keys: string) => `loops:\n  - { name: a, cron: "0 2 * * *", ${keys} }`;
const cron = (text: string) => `loops:\n  - name: a\n    prompt: x\n    cron: "${text}"`;

function read(text: string | undefined) {
  const { settings, problems } = parseSettings(text);
  expect(problems).toEqual([]);
  return settings;
}

describe("a sound file", () => {
  test.each([undefined, "", "\n\n", "# nothing yet", "---\n", "{}", "budget:\nci:\n  settle:\ngates:\n  -\nagent: ~"])(
    "%j gives the defaults",
    (text) => {
      expect(read(text)).toEqual(DEFAULTS);
      expect(read(text)).toMatchObject({
        agent: "claude",
        maxAttempts: 3,
        iterationTimeout: 2_700_000,
        budget: { task: 25 },
      });
    },
  );

  test("gives every key its value, and durations in milliseconds", () => {
    expect(read(FULL)).toEqual(Settings.parse(parse(FULL)));
    expect(read(FULL)).toMatchObject({ iterationTimeout: 5_400_000, ci: { settle: 0 }, budget: { iteration: 2.5 } });
  });

  test.each(
    Object.entries({
      "a byte order mark": `\ufeff${FULL}`,
      "Windows line ends": FULL.replaceAll("\n", "\r\n"),
      "old Mac line ends": FULL.replaceAll("\n", "\r"),
      "tabs for indentation": FULL.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2)),
      "no-break spaces": FULL.replace(/^ *(- )?(\w+: )?/gm, (start) => start.replaceAll(" ", "\u00a0")),
      "tabs for every four spaces": FULL.replace(/^ {4}/gm, "\t"),
      "document markers": `---\n${FULL}---\n`,
      "values in capitals": FULL.replace("codex", "Codex").replace("rebase", "REBASE").replace("5m", "5M"),
      "yes and off": FULL.replaceAll(": true", ": Yes").replaceAll(": false", ": off"),
      "quoted numbers": FULL.replace(/: ([\d.]+)$/gm, ': "$1"'),
      JSON: JSON.stringify(parse(FULL), null, "\t"),
    }),
  )("reads the same with %s", (_, text) => {
    expect(read(text)).toEqual(read(FULL));
  });

  test("keeps text as it was written where YAML would see a number or a truth value", () => {
    const settings = read("gates: [{ command: true }]\nmodels: [4.10]\npr: { labels: [007, no] }");
    expect(settings).toMatchObject({ gates: [{ command: "true" }], models: ["4.10"], pr: { labels: ["007", "no"] } });
  });

  test("may share values through anchors and merges", () => {
    const { gates } = read("gates:\n  - &api { command: a, timeout: 1m }\n  - *api\n  - { command: b, <<: *api }");
    expect(gates.map(({ command, timeout }) => `${command} ${timeout}`)).toEqual(["a 60000", "a 60000", "b 60000"]);
  });
});

describe("a mistake is named with its line and its fix", () => {
  test.each([
    ["\nmaxAttemps: 3", "line 2: unknown key `maxAttemps`. Did you mean `maxAttempts`?"],
    ["auto_merge: true", "Did you mean `autoMerge`?"],
    ["ci:\n  setle: 1s", "line 2: unknown key `setle` in `ci`. Did you mean `settle`?"],
    ["ci:\nsettle: 1s", "`settle` belongs under `ci:`"],
    ["pr:\n  maxAttempts: 2", "`maxAttempts` belongs at the top level"],
    ["review: { banana: 1 }", "Use when, panel or bots"],
    ["__proto__: { agent: x }", "unknown key `__proto__`"],
    ["agent: cluade", "not `cluade`. Did you mean `claude`?"],
    ["agent: { comand: x, command: y }", "Did you mean `command`?"],
    ["agent: {}", "`agent` needs a value for `command`"],
    ["maxParallel: 6", "`maxParallel` must be a whole number from 1 to 5, not `6`"],
    ["budget:\n  task: 1,500", "line 2: `budget.task` must be a number above 0 and up to 100000, not `1,500`"],
    ["budget: 25", "`budget` must be keys such as `{ iteration: …, task: … }`, not `25`"],
    ["iterationTimeout: 45", "must be a duration such as 30s, 10m or 2h, not `45`"],
    ["iterationTimeout: 0s", "must be longer than zero"],
    ["autoMerge: maybe", "must be `true` or `false`, not `maybe`"],
    ["models: small, large", "must be a list, not `small, large`. Write `[small, large]`"],
    ["gates:\n  command: x", "must be a list. Start each entry with `- `"],
    ["gates:\n  - command: a\n  - timeout: 1m", "line 3: `gates[1]` needs a value for `command`"],
    ["maxAttempts: 1\nmaxAttempts: 2", "line 2: `maxAttempts` is already set on line 1"],
    ["protect:\n  - *.lock", "line 2: YAML takes `*.lock` for an alias. Put the value in quotes"],
    ["setup: ! grep x y", "YAML takes `!` for a tag"],
    ["setup: “npm ci”", "has curly quotes"],
    ["\n\nsetup: echo a: b", "line 3: this is not valid YAML"],
    ["agent: codex\n---\nagent: claude", "line 2: a second YAML document"],
    ["```yaml\nagent: codex\n```", "Markdown code fence"],
    ["- agent: codex", "the file must be keys"],
    ["a\0g\0", "not UTF-8"],
    ["repos: [client]", "must be a repository as OWNER/NAME"],
    ["env: [A=1]", "takes names of variables"],
    [cron("0 2 * *"), "line 4: `loops[0].cron` is `0 2 * *`, which does not have five fields"],
    [cron("* * * * * *"), "does not have five fields"],
    [cron("61 2 * * *"), "is not a cron expression"],
    [cron("0 0 31 2 *"), "is never due"],
    [loop("prompt: x, timezone: Berlin"), "Did you mean `Europe/Berlin`?"],
    [loop("prompt: x, timezone: +02:00"), "must be a time zone"],
    [loop("prompt: x, iterations: infinit"), "Did you mean `infinite`?"],
    [loop("backlog: false"), "exactly one of `prompt`, `tasks` and `backlog: true`, and has none"],
    [loop("prompt: x, tasks: y"), "and has 2"],
    [`${loop("prompt: x")}\n  - { name: A, cron: "@daily", prompt: y }`, "line 3: `loops[1].name` repeats `a`"],
  ])("%j", (text, words) => {
    expect(parseSettings(text)).toEqual({ settings: DEFAULTS, problems: [expect.stringContaining(words)] });
  });

  test.each([
    "GITHUB_TOKEN",
    "gh_token",
    "GH_ENTERPRISE_TOKEN",
    "ACTIONS_RUNTIME_TOKEN",
    "INPUT_TOKEN",
    "RALPH_PRIVATE_KEY",
    "GITHUB_ENV",
  ])("`env` may not name %s", (name) =>
    expect(parseSettings(`env: [${name}]`).problems).toEqual([expect.stringContaining("may not name")]),
  );

  test("several come in the order of their lines, up to a limit", () => {
    const text = ["maxParallel: 9", ...Array.from({ length: 30 }, (_, index) => `key${index}: 1`)].join("\n");
    const lines = parseSettings(text).problems.map((problem) => Number(/line (\d+)/.exec(problem)?.[1]));
    expect(lines).toEqual(Array.from({ length: MAX_PROBLEMS }, (_, index) => index + 1));
  });

  test("a quoted word cannot mention anyone or end its code span", () => {
    const [problem] = parseSettings('"` @everyone <!-- ralph:ledger": 1').problems;
    expect(problem).not.toMatch(/@everyone|<!--/);
    expect(problem.match(/`/g)).toHaveLength(2);
  });
});

describe("a file that would take long to read is refused", () => {
  const doubling = Array.from({ length: 9 }, (_, n) => `  - &g${n + 1} { <<: [${Array(9).fill(`*g${n}`).join(",")}] }`);
  test.each([
    ["too long", `#${"x".repeat(MAX_SETTINGS_CHARACTERS)}`, "is over 100000 characters"],
    ["aliases that multiply", `gates:\n  - &g0 { command: a }\n${doubling.join("\n")}`, "over 10000 values"],
    ["an alias of itself", "budget: &b { <<: *b }", "`<<` must bring in"],
    ["deep nesting", `a: ${"[".repeat(50_000)}`, "nested too deeply"],
    ["deep nesting with keys", `a: ${"{a: ".repeat(20_000)}`, "nested too deeply"],
  ])("%s", (_, text, words) => {
    expect(parseSettings(text).problems).toEqual([expect.stringContaining(words)]);
  });
});

describe("for any file", () => {
  const seeded = { seed: 20_260_101, numRuns: 80 };

  test("values come back as they were written, in any YAML style", () => {
    const text = fc.string({ unit: "grapheme-ascii", minLength: 1, maxLength: 30 });
    const values = fc.record({
      setup: text,
      gates: fc.array(fc.record({ command: text, pathPrefix: text }), { maxLength: 3 }),
      maxAttempts: fc.integer({ min: 1, max: 100 }),
      budget: fc.record({ task: fc.double({ min: 1e-9, max: 1e5, noNaN: true }) }),
      pr: fc.record({ labels: fc.array(text, { maxLength: 3 }), draft: fc.boolean() }),
    });
    const style = fc.record({
      collectionStyle: fc.constantFrom("block", "flow"),
      indent: fc.integer({ min: 2, max: 4 }),
    });
    fc.assert(
      fc.property(
        values,
        style,
        (value, options) => void expect(read(stringify(value, options))).toEqual(Settings.parse(value)),
      ),
      seeded,
    );
  });

  test("damage gives settings or problems on real lines, and never an exception", () => {
    const edit = fc.tuple(
      fc.nat(FULL.length),
      fc.nat(5),
      fc.string({ unit: fc.constantFrom(..."\n\t :-[]{}*&!|>\"'#,?a1") }),
    );
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
        const text = edits.reduce((file, [at, cut, put]) => file.slice(0, at) + put + file.slice(at + cut), FULL);
        const { settings, problems } = parseSettings(text);
        if (problems.length > 0) expect(settings).toEqual(DEFAULTS);
        for (const problem of problems) {
          expect(Number(/^\.github\/ralph\.yml, line (\d+): .+[.?]$/.exec(problem)?.[1])).toBeLessThanOrEqual(
            text.split("\n").length,
          );
          expect(problem).not.toContain("undefined");
        }
      }),
      seeded,
    );
  });
});

test("a file with too many plain values is refused like one with too many aliases", () => {
  expect(parseSettings(`protect: [${"a,".repeat(10_000)}]`).problems).toEqual([
    expect.stringMatching(/over 10000 values/),
  ]);
});
