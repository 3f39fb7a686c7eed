import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const source = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => readFileSync(join("src", file), "utf8").replaceAll("\\`", "`"))
  .join("\n")
  .split("\n");

const firstCells = readFileSync("docs/troubleshooting.md", "utf8").match(/^\| "[^|]*/gm) ?? [];
const quotes = firstCells.flatMap((cell) => cell.split('"').filter((_, at) => at % 2 === 1));

/** An ellipsis stands for the part of a message that varies. */
const isSaid = (quote) => source.some((line) => quote.split(" … ").every((part) => line.includes(part)));

test("every message that the troubleshooting page quotes is one that Ralph has", () => {
  expect(quotes.length).toBeGreaterThan(30);
  expect(quotes.filter((quote) => !isSaid(quote))).toEqual([]);
});
