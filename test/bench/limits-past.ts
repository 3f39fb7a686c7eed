// Input just past the limits in docs/limits.md. Each row that is "refused" or "redone past the limit" must have a case.
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { patchOf } from "../../src/core/guards/offered-patch.ts";
import { commandFor } from "../../src/core/proof/files.ts";
import { choicesIn } from "../../src/core/settings/choice-line.ts";
import { MAX_PARSING_EFFORT } from "../../src/core/task-lists/limits.ts";
import { parsingEffort } from "../../src/core/text/visible.ts";
import { Folder } from "../../src/setup/folder.ts";
import { python } from "../../src/setup/stacks/python.ts";
import { aboutInstructions } from "../../src/worker/instructions.ts";
import { aSettledTask } from "../simulation/story.ts";
import { bothChanged, merge, MERGE_LIMITS } from "./limits-merge.ts";
import * as readers from "./limits-readers.ts";
import { startServers, zipOf } from "./limits-servers.ts";
import { timed } from "./limits-timed.ts";

const { file, guards, inFolder, joined, list, prd, protect, result, review, settings, spec, tasks, times } = readers;
const MB = 2 ** 20;

async function issue(text) {
  const { ledger } = (await aSettledTask({ text })).task;
  return ledger.status === "blocked" && ledger.iteration === 0 ? ledger.reason : undefined;
}

async function patch(write) {
  const { task } = await aSettledTask({ builder: { status: "complete", write } });
  return task.ledger.status === "blocked" ? task.ledger.reason : undefined;
}

const setupFile = (text) => inFolder({ "ci.yml": text }, (dir) => void new Folder(dir).read("ci.yml"));
const pythonLock = (bytes) =>
  inFolder({ "pyproject.toml": "", "uv.lock": "" }, (dir) => {
    truncateSync(join(dir, "uv.lock"), bytes);
    python(new Folder(dir));
  });

async function instructions(text) {
  const section = await inFolder({ "AGENTS.md": text }, (dir) => aboutInstructions({ dir, order: {} }));
  return section.includes("xxx") && !section.includes("END") ? "cut" : undefined;
}

const patchedFile = ([before, after]) =>
  patchOf({ path: "ci.yml", mode: "100644", content: btoa(after) }, before) ? undefined : "not offered";
const workflows = (count) => Object.fromEntries(times(count, (at) => [`.github/workflows/${at}.yml`, "on: push\n"]));
const longFile = () => joined(525, (at) => `# ${at}\n`.padStart(1001));
const choices = (text) => choicesIn(text).problem;
const proofCommand = (files) => (commandFor("npm test {files}", files) ? undefined : "too many");

const entries = (key, count, make) => () => `${key}: [${times(count, make).join(", ")}]`;
const aliases = () => `loops: [&a {notify: [${"a,".repeat(200)}]}${", *a".repeat(49)}]`;
const at = (path) => () => [{ ...file(1)(0), path }];
const link = (at) => ({ path: `l${at}`, mode: "120000", content: btoa(`l${at + 1}`) });
const findings = (count) => JSON.stringify({ approve: true, findings: times(count, () => ({ text: "Wrong." })) });
const naming = (count) => `- [ ] 1. a\n- [ ] 2. b (depends on ${"1, ".repeat(400)}1)\n${"  - [ ] c\n".repeat(count)}`;
const marked = (detail) => `- [ ] a\n\n  ${detail}\n`.repeat(MAX_PARSING_EFFORT / parsingEffort(detail) + 1);

/** An archive whose directory says that its file is small. */
async function understated(bytes) {
  const zip = await zipOf(bytes);
  zip.writeUInt32LE(40 * MB, zip.lastIndexOf("PK\x01\x02") + 24);
  return { zip };
}

/** By the table's rows: what is too much, its reader, the input, and words that show which limit refused it. */
const casesFor = (servers) => ({
  "An issue with its comments": [["characters", issue, () => "word ".repeat(100_001), /over 500000 characters/]],
  "A `Ralph:` line": [
    ["characters", choices, () => `Ralph: base=${"x".repeat(1000)}`, /over 1000 characters/],
    ["a branch", choices, () => `Ralph: base=${"x".repeat(201)}`, /not the name of a branch/],
    ["a model", choices, () => `Ralph: model=${"x".repeat(201)}`, /not the name of a model/],
  ],
  "Issues in `Blocked by` lines": [
    ["issues", issue, () => `Blocked by ${times(51, (at) => `#${at + 2}`)}`, /more than 50/],
  ],
  "The settings file": [
    ["characters", settings, () => `# ${"x".repeat(99_999)}`, /over 100000 characters/],
    ["values", settings, aliases, /over 10000 values/],
    ["levels", settings, () => `protect: ${"[".repeat(40)}${"]".repeat(40)}`, /nested too deeply/],
  ],
  "In the settings": [
    ["gates", settings, entries("gates", 51, () => "{command: a}"), /at most 50 entries/],
    [
      "loops",
      settings,
      entries("loops", 21, (at) => `{name: a${at}, cron: 0 2 * * *, prompt: a}`),
      /at most 20 entries/,
    ],
    ["models", settings, entries("models", 11, () => "a"), /at most 10 entries/],
    ["reviewers", settings, entries("review:\n  panel", 9, () => "a"), /at most 8 entries/],
    ["another list", settings, () => protect(201), /at most 200 entries/],
    ["a duration", settings, () => "iterationTimeout: 169h", /at most 7d/],
    ["a budget", settings, () => "budget: {task: 100001}", /up to 100000/],
  ],
  "A task list": [
    ["open items", list, () => tasks(501), /the limit is 500/],
    ["tasks", list, () => "- [x] Done\n".repeat(2001), /more than 2000 tasks/],
    ["characters", list, () => tasks(1).padEnd(500_001, "x"), /longer than 500000/],
    ["lines", list, () => tasks(1) + "text\n".repeat(9999), /more than 10000 lines/],
    ["bullets", list, () => tasks(1) + "- note\n".repeat(3999), /more than 4000 bullets/],
    ["indent", list, () => joined(37, (at) => `${"  ".repeat(at)}- [ ] Deeper\n`), /levels deep/],
    ["dependencies", list, () => naming(50), /more than 20000 dependencies/],
    ["levels of JSON", prd, () => "[".repeat(41) + "]".repeat(41), /more than 40 levels/],
  ],
  "Markup in a list, a plan or a spec": [["comments", list, () => marked("<!-- a -->".repeat(90)), /too much HTML/]],
  "A spec's other files": [
    ["characters", spec, () => ({ "tasks.md": tasks(1), "spec.md": "x".repeat(400_001) }), /more than 400000/],
  ],
  "Any file that the controller reads": [["bytes", servers.file, () => Buffer.alloc(MB + 1), /over 1 MB/]],
  "A workflow or manifest that `ralph setup` reads": [
    ["bytes", setupFile, () => "#".repeat(MB + 1), /over 1 MB/],
    ["a lock file's bytes", pythonLock, () => 64 * MB + 1, /over 64 MB/],
  ],
  Attachments: [
    ["files", servers.attachments, () => ({ count: 11, content: Buffer.from("a") }), /only 10 are fetched/],
    ["bytes", servers.attachments, () => ({ count: 1, content: Buffer.alloc(10 * MB + 1) }), /over 10 MB/],
  ],
  "A file of instructions in a prompt": [["bytes", instructions, () => `${"x".repeat(32_000)}END`, /cut/]],
  "Items for other repositories": [
    ["items", issue, () => `## Tasks\n${"- [ ] Call it (repo: acme/web)\n".repeat(21)}`, /More than 20 items/],
  ],
  "`{files}` in the proof's command": [["bytes", proofCommand, () => times(1000, () => "x".repeat(98)), /too many/]],
  "A patch for protected files": [
    ["bytes", patch, () => ({ ".github/workflows/ci.yml": `${"x".repeat(16_000)}\n` }), /protected/],
    ["files", patch, () => workflows(21), /protected/],
    ["a file's bytes", patchedFile, () => [longFile(), `${longFile()}a\n`], /not offered/],
    ["changed lines", patchedFile, () => ["", "a\n".repeat(1001)], /not offered/],
  ],
  "One iteration's change": [
    ["files", guards, () => times(1001, file(10)), /limit of 1000/],
    ["a file's bytes", guards, () => times(1, file(10 * MB + 1)), /limit of 10 MB/],
    ["all bytes", guards, () => times(5, file(5 * MB + 1)), /limit of 25 MB/],
  ],
  "A path": [
    ["bytes", guards, at(`${"x".repeat(99)}/`.repeat(40).padEnd(4096, "x")), /longer than 4095/],
    ["a name's bytes", guards, at("x".repeat(256)), /over 255 bytes/],
    ["folders", guards, at(`${"x/".repeat(101)}x`), /more than 100 folders/],
    ["links", guards, () => times(41, link), /^`l0` is a link that leads/],
  ],
  "A result": [
    ["text", result, () => " ".repeat(40 * MB + 1), /over 40 MB/],
    ["a download", servers.artifact, () => ({ zip: Buffer.alloc(41 * MB + 1), size: 1 }), /over 40 MB/],
    ["before unzipping", servers.artifact, async () => ({ zip: await zipOf(40 * MB + 1) }), /over 40 MB/],
    ["while unzipping", servers.artifact, () => understated(40 * MB + 1), /not a sound archive/],
  ],
  "A review": [["findings", review, () => findings(201), /unreadable/]],
  "One of GitHub's listings, such as a commit's checks": [
    ["entries", servers.listing, () => times(10_001, (id) => ({ id })), /over 10000 entries/],
  ],
  "A webhook": [
    ["with a length", servers.webhook, () => ({ body: Buffer.alloc(25 * MB + 1) }), /status 413/],
    ["without one", servers.webhook, () => ({ body: Buffer.alloc(25 * MB + 1), chunked: true }), /hung up/],
  ],
  ...Object.fromEntries(
    MERGE_LIMITS.map(([input, , past]) => [input, [["a merge", merge, () => bothChanged(past), /redone/]]]),
  ),
});

function documentedRows() {
  const page = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  return [...page.matchAll(/^## (?:Refused|Redone) past the limit$([^]*?)^#/gm)].flatMap(([, section]) =>
    [...section.matchAll(/^\| (.+?) +\|/gm)].slice(2).map(([, input]) => input),
  );
}

export default async function () {
  const longest = await readers.longestList();
  const servers = await startServers();
  const cases = casesFor(servers);
  const rows = documentedRows()
    .filter((input) => !cases[input])
    .map((input) => ({ figure: input, value: "not tried", target: "a case for each row of the table", met: false }));
  for (const [input, limits] of Object.entries(cases)) {
    for (const [what, read, make, words] of limits) {
      const given = await make();
      const { ms, answer } = await timed(() => read(given), 3);
      const refused = words.test(answer ?? "");
      rows.push({
        figure: `${input}, just past the limit (${what})`,
        value: `${refused ? "refused" : (answer ?? "accepted")} in ${ms.toFixed(1)} ms`,
        baseline: longest.baseline,
        target: "refused in less",
        met: refused && ms < longest.ms,
      });
      globalThis.gc();
    }
  }
  servers.close();
  return rows;
}
