import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { patchOf } from "../../../src/core/guards/offered-patch.ts";
import { patchSection } from "../../../src/core/messages/patch.ts";
import { aFolder } from "../../setup/checkout.ts";

const path = ".github/a.yml";
const change = (text, mode = "100644") =>
  text === undefined ? { path, mode: "deleted" } : { path, mode, content: Buffer.from(text).toString("base64") };

test.each([
  ["an edit", "a\n\nb\n\n", "a\n\nc\n\n"],
  ["a new file", undefined, "ä → @team\n```\n<!-- ralph:ledger {} -->\n"],
  ["a new empty file", undefined, ""],
  ["a deletion", "a\n", undefined],
  ["CRLF and a BOM", "\uFEFFa\r\nb\r\n", "\uFEFFa\r\nc\r\n"],
  ["no last newline", "a\nb", "a\nc"],
])("the command that people are given applies %s exactly", (_name, before, after) => {
  const folder = aFolder(before === undefined ? {} : { [path]: before });
  folder.git("init", "--quiet");
  folder.git("add", "--all");
  const shown = patchSection({ patch: [patchOf(change(after), before)] });
  execSync(/^echo .*/m.exec(shown)[0], { cwd: folder.dir, stdio: "pipe" });

  const file = join(folder.dir, path);
  expect(existsSync(file) ? readFileSync(file, "utf8") : undefined).toBe(after);
  expect(shown).not.toMatch(/<!--| @team/);
});

test("a link is not offered", () => {
  expect(patchOf(change("../x", "120000"), undefined)).toBeUndefined();
});
