import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../project.ts";
import type { Json } from "../state/model.ts";

const CACHE = join(PROJECT, "node_modules/.cache/ralph-sandbox");
const PROSE = [
  "description",
  "summary",
  "title",
  "example",
  "examples",
  "externalDocs",
  "x-github",
  "x-github-breaking-changes",
  "discriminator",
];

/** Drops the prose. Rewrites `nullable`, which is not JSON Schema, and `oneOf`, whose cases overlap in GitHub's use. */
function lean(node: Json, holdsNames = false): Json {
  if (Array.isArray(node)) return node.map((item) => lean(item));
  if (typeof node !== "object" || node === null) return node;
  const entries = Object.entries(node).filter(([key]) => holdsNames || !(PROSE.includes(key) || key === "nullable"));
  const result = Object.fromEntries(
    entries.map(([key, value]) => [
      key === "oneOf" && !node.anyOf ? "anyOf" : key,
      lean(value, !holdsNames && ["properties", "schemas", "parameters"].includes(key)),
    ]),
  );
  return !holdsNames && node.nullable === true ? { anyOf: [{ type: "null" }, result] } : result;
}

/** A published description is many megabytes, so the part that is needed is kept between runs. */
export function published(file: string, trim: (whole: Json) => Json = lean): Json {
  const source = join(PROJECT, "node_modules", file);
  const cached = join(
    CACHE,
    `${file.split("/")[1]}-${statSync(source).size}-${statSync(new URL(import.meta.url)).size}.json`,
  );
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, JSON.stringify(trim(JSON.parse(readFileSync(source, "utf8")))));
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}
