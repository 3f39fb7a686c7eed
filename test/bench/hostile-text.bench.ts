import { digestText } from "../../src/core/ci-logs/digest.ts";
import { flagsOf } from "../../src/core/guards/flags/flags.ts";
import { findSecrets } from "../../src/core/guards/secrets.ts";
import { finalJson } from "../../src/core/formats/answer.ts";
import { parseCommand } from "../../src/core/decide/intake/command.ts";
import { ledgerIn } from "../../src/core/formats/ledger-text.ts";
import { sanitizeLog, sanitizeMarkdown } from "../../src/core/text/sanitize.ts";
import { visibleText } from "../../src/core/text/visible.ts";

/** Starts of things that never end, which make a careless pattern read the rest again each time. */
const UNITS = [
  ...'<!-- [ [a] ` ``` fix- \\" (/ /* expect( ghp_ a:1: error\n \n'.split(" "),
  " ",
  "- ",
  "<a b='",
  "](",
  "|-",
  "&#1;",
  "// @ts-ignore\n",
  "#[allow(",
  "[Fact]",
  "tox a\n",
];
const SMALL = 6_000;

const asPatch = (path: string) => (text: string) =>
  flagsOf([
    { path, status: "modified", patch: `@@ -9 +9 @@\n${text.replace(/.{1000}/g, "$&\n").replace(/^/gm, "-")}` },
  ]);

const READERS = {
  "removing hidden text": visibleText,
  "making text inert": (text) => sanitizeMarkdown(text, text.length) + sanitizeLog(text),
  "finding a ledger": (text) => ledgerIn(`<!-- ralph:ledger ${text}`),
  "finding an answer": (text) => finalJson(`${text}}`),
  "reading a command": (text) => parseCommand(`/ralph item add ${text}`),
  "finding secrets": findSecrets,
  "flagging tests": asPatch("a.test.ts"),
  "flagging tests in other languages": (text) =>
    ["kt", "cs", "php", "swift", "cc"].map((ending) => asPatch(`Tests/tests/ATest.${ending}`)(text)),
  "flagging settings": asPatch("tox.ini"),
  "digesting a log": (text) => digestText("test", text.replace(/.{1000}/g, "$&\n")),
};

function milliseconds(read: (text: string) => unknown, size: number): number {
  const texts = UNITS.map((unit) => unit.repeat(size / unit.length));
  const rounds = [1, 2, 3].map(() => {
    const start = process.cpuUsage();
    for (const text of texts) read(text);
    return process.cpuUsage(start).user / 1000;
  });
  return Math.max(1, Math.min(...rounds));
}

export default async function () {
  return Object.entries(READERS).map(([job, read]) => {
    const [large, small] = [milliseconds(read, SMALL * 10), milliseconds(read, SMALL)];
    return {
      figure: `${job}, ${UNITS.length} hostile texts of ${SMALL * 10} characters`,
      value: `${large.toFixed(0)} ms`,
      baseline: `${small.toFixed(0)} ms at a tenth of the size`,
      ratio: (large / small).toFixed(1),
      target: "at most 20 times; quadratic would be 100",
      met: large / small <= 20,
    };
  });
}
