import type { FileDiff } from "../../../formats/change.ts";
import { hunksOf } from "../../patch.ts";
import { CHECK_SETTINGS } from "./patterns.ts";

/** The tools in one row do the same job, so that a project may move from one to another. */
const RIVALS = [
  "eslint biome oxlint xo tslint jshint standard",
  "jest vitest mocha ava",
  "ruff flake8 pylint pyflakes pycodestyle",
  "mypy pyright basedpyright pyrefly",
  "golangci golint staticcheck revive",
  "rubocop standardrb",
  "phpstan psalm",
  "detekt ktlint",
].map((row) => row.split(" "));

const JOBS = new Map(RIVALS.flatMap((tools, job) => tools.map((tool) => [tool, job])));

/** The tools that a file name, a command or a line of settings names. */
export const toolsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z\d]+/g) ?? [])
    .map((word) => word.replace(/(?:rc|config)$/, ""))
    .filter((word) => JOBS.has(word));

export const areRivals = (one: string, other: string): boolean => one !== other && JOBS.get(one) === JOBS.get(other);

/** The tools that a change brings in: it names them, and what it shows of the old files does not. */
export function newTools(diff: FileDiff[]): string[] {
  const [before, after] = [new Set<string>(), new Set<string>()];
  for (const { path, status, patch = "" } of diff) {
    const lines = hunksOf(patch).flatMap((hunk) => hunk.lines.filter(({ text }) => !/^\s*(?:#|\/\/)/.test(text)));
    if (CHECK_SETTINGS.test(path)) lines.push({ sign: status === "added" ? "+" : " ", text: path });
    for (const { sign, text } of lines) for (const tool of toolsIn(text)) (sign === "+" ? after : before).add(tool);
  }
  return [...after].filter((tool) => !before.has(tool));
}

/** Whether this names a tool whose job one of the `newcomers` takes over. */
export const isSuperseded = (text: string, newcomers: string[]): boolean =>
  toolsIn(text).some((tool) => newcomers.some((other) => areRivals(tool, other)));
