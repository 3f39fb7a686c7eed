import { execaSync } from "execa";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json" with { type: "json" };
import { parseSettings } from "../../src/core/settings/parse.ts";

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? [join(folder, name)] : []));
const PAGES = [".", "docs", "skills/ralph"].flatMap(pagesIn);

const descend = (node) => [node, ...(node.children ?? []).flatMap(descend)];
const nodesOf = (page, ...types) =>
  descend(fromMarkdown(readFileSync(page))).filter(({ type }) => types.includes(type));
const anchorOf = (heading) =>
  toString(heading)
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** Each line of shell, and each piece of inline code. */
const commandsOf = (page) =>
  nodesOf(page, "code", "inlineCode")
    .filter(({ type, lang }) => type === "inlineCode" || lang === "sh")
    .flatMap(({ value }) => value.replaceAll("\\\n", " ").split(/\n|&&/))
    .map((line) =>
      line
        .replace(/"[^"]*"|'[^']*'| #.*/g, "")
        .replace(/^(\s*\w+=\S*)*/, "")
        .trim(),
    );

const helps = new Map();
function helpOf(command) {
  if (!helps.has(command))
    helps.set(command, execaSync("node", ["dist/cli.js", "help", command], { reject: false }).stdout);
  return helps.get(command);
}

describe.each(PAGES)("%s", (page) => {
  test("links only to files and headings that exist", () => {
    const broken = nodesOf(page, "link", "image")
      .map(({ url }) => url)
      .filter((url) => !/^https?:/.test(url))
      .filter((url) => {
        const [path, anchor] = url.split("#");
        const file = path ? join(dirname(page), path) : page;
        return !existsSync(file) || (anchor && !nodesOf(file, "heading").map(anchorOf).includes(anchor));
      });
    expect(broken).toEqual([]);
  });

  test("names only commands, flags and scripts that exist", () => {
    const wrong = commandsOf(page).filter((line) => {
      const script = /^npm run (?:--silent )?([\w:]+)/.exec(line)?.[1];
      if (script) return !(script in manifest.scripts);
      const command = /^(?:ralph|node dist\/cli\.js) ([a-z]+)/.exec(line)?.[1];
      if (!command) return false;
      const flags = line.match(/(?<= )--[\w-]+/g) ?? [];
      return [`Usage: ralph ${command}`, ...flags].some((word) => word !== "--help" && !helpOf(command).includes(word));
    });
    expect(wrong).toEqual([]);
  });

  test("shows only settings that Ralph accepts", () => {
    const isWorkflow = (yaml) =>
      Array.isArray(yaml) || ["on", "jobs", "steps", "uses", "services"].some((key) => key in yaml);
    const problems = nodesOf(page, "code")
      .filter(({ lang, value }) => lang === "yaml" && !isWorkflow(parse(value) ?? {}))
      .flatMap(({ value }) => parseSettings(value).problems);
    expect(problems).toEqual([]);
  });
});
