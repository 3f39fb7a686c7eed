import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeContext, encodeLedger } from "../../src/core/formats/codec.ts";
import { folderAt, FOLDER } from "../../src/local/state/folder.ts";
import { loadInput } from "../../src/local/state/input.ts";
import { readRecord } from "../../src/local/state/record.ts";
import { aProject } from "./project.ts";

const FIXTURE = join(import.meta.dirname, "../fixtures/formats/v1/local");

test("a local task of version 1 opens with every field", () => {
  const folder = folderAt(FIXTURE);
  const linesOf = (path) =>
    readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const task = readRecord(folder);

  expect([loadInput(folder)]).toMatchObject(linesOf(folder.input));
  expect([encodeLedger(task), encodeContext(task)]).toMatchObject(linesOf(folder.record));
});

test.each(["state/job.json", "state/record.json"])("a newer %s is left untouched, with the fix", async (file) => {
  const project = aProject();
  cpSync(FIXTURE, join(project.dir, FOLDER), { recursive: true });
  project.write(`${FOLDER}/${file}`, project.state(file).replace('"version":1', '"version":2,"unheardOf":true'));
  const stored = () => ["state/job.json", "state/record.json", "status.txt"].map(project.state);
  const before = stored();

  expect(await project.ralph("resume")).toMatchObject({ code: 1, stderr: expect.stringContaining("Upgrade Ralph") });
  expect(stored()).toEqual(before);
});
