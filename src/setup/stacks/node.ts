import picomatch from "picomatch";
import { parseDocument } from "yaml";
import * as z from "zod";
import { readJson } from "../../core/formats/versions.ts";
import type { Folder } from "../folder.ts";
import { PINS } from "../workflows/pins.ts";
import { gatesForAnyPath, usesStep, type CiHints, type Detector, type ProposedGate } from "./stack.ts";

/** With more packages than this, one gate tests them all. */
const MAX_PACKAGE_GATES = 20;

const Globs = z
  .union([z.array(z.string()), z.object({ packages: z.array(z.string()) }).transform((it) => it.packages)])
  .catch([]);
const Manifest = z.object({
  scripts: z.record(z.string(), z.string()).catch({}),
  packageManager: z.string().catch(""),
  workspaces: Globs,
});
type Manifest = z.infer<typeof Manifest>;
type Manager = "npm" | "pnpm" | "yarn" | "bun";

const LOCKS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" } as const;
const USUAL = ["lint", "typecheck", "type-check", "test"];
const CHECKING = /^(?:lint|test|type-?check|check|build|format:check)(?::(?:ci|unit|types|check))?$/;
/** npm's placeholder, and scripts that never end or that change files. */
const UNUSABLE = /no test specified|--(?:watch(?:All)?|fix|write)(?![\w=-])/;

const manifestIn = (folder: Folder) => Manifest.safeParse(readJson(folder.read("package.json") ?? "")).data;
const isUsable = ({ scripts }: Manifest, name: string) => Boolean(scripts[name]) && !UNUSABLE.test(scripts[name] ?? "");

export const node: Detector = (folder, ci) => {
  const manifest = manifestIn(folder);
  if (!manifest) return undefined;
  const [, declared, pinned] = /^(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(manifest.packageManager) ?? [];
  const locked = Object.entries(LOCKS).find(([file]) => folder.has(file))?.[1];
  const manager = (declared as Manager | undefined) ?? locked ?? (folder.has("pnpm-workspace.yaml") ? "pnpm" : "npm");
  const packages = packageGates(folder, manifest, manager);
  const scripts = scriptsOf(manifest, ci).filter((name) => packages.length === 0 || !name.startsWith("test"));
  const run = (name: string) => (name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`);
  return {
    name: packages.length > 0 ? `${manager} workspaces` : manager,
    programs: /\b(?:npm|npx|pnpm|yarn|bunx?|node)\b/,
    toolchain: [nodeStep(folder, ci), ...managerStep(manager, pinned ?? ci.input("pnpm/action-setup", "version"))],
    setup: [install(folder, manager, locked === manager)],
    gates: [...gatesForAnyPath(scripts.map(run)), ...packages],
  };
};

/** The checking scripts that CI runs, in its order, and the usual ones where it runs no test script. */
function scriptsOf(manifest: Manifest, { commands }: CiHints): string[] {
  const inCi = commands.flatMap((line) => /^(?:npm|pnpm|yarn|bun) (?:run )?([\w:-]+)/.exec(line)?.[1] ?? []);
  const checking = inCi.filter((name) => CHECKING.test(name) && isUsable(manifest, name));
  const usual = checking.some((name) => name.startsWith("test"))
    ? []
    : USUAL.filter((name) => isUsable(manifest, name));
  return [...new Set([...checking, ...usual])];
}

function packageGates(folder: Folder, manifest: Manifest, manager: Manager): ProposedGate[] {
  const listed = parseDocument(folder.read("pnpm-workspace.yaml") ?? "", { uniqueKeys: false });
  const globs = manager === "pnpm" ? Globs.parse(listed.errors.length > 0 ? [] : listed.toJS()) : manifest.workspaces;
  const tidy = globs
    .map((glob) => glob.replace(/^(!?)\.\//, "$1").replace(/\/$/, ""))
    .filter((glob) => /[\w*]/.test(glob));
  const wanted = tidy.filter((glob) => !glob.startsWith("!"));
  if (wanted.length === 0) return [];
  const ignore = tidy.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const below = (parent: Folder, depth: number): Folder[] =>
    depth === 0 ? [] : parent.children().flatMap((child) => [child, ...below(child, depth - 1)]);
  const paths = below(folder, 3).flatMap((child) => {
    const path = child.prefix.slice(folder.prefix.length, -1);
    const own = picomatch.isMatch(path, wanted, { ignore }) ? manifestIn(child) : undefined;
    return own && isUsable(own, "test") ? [path] : [];
  });
  if (paths.length <= MAX_PACKAGE_GATES) {
    return paths.map((path) => ({ pathPrefix: `${path}/`, command: `cd ${path} && ${manager} run test` }));
  }
  if (isUsable(manifest, "test")) return [];
  return gatesForAnyPath([
    manager === "pnpm" && "pnpm -r test",
    manager === "npm" && "npm test --workspaces --if-present",
  ]);
}

function nodeStep(folder: Folder, ci: CiHints): string {
  const file = folder.first(".nvmrc", ".node-version");
  const version: Record<string, string> = file
    ? { "node-version-file": folder.prefix + file }
    : { "node-version": ci.input("actions/setup-node", "node-version") ?? "lts/*" };
  return usesStep(PINS.node, { ...version, "package-manager-cache": false });
}

function managerStep(manager: Manager, version = "latest"): string[] {
  if (manager === "npm") return [];
  // Corepack runs the Yarn that the project names, and Node no longer ships it.
  return [`- run: npm install --global ${manager === "yarn" ? "--force corepack" : `${manager}@${version}`}`];
}

function install(folder: Folder, manager: Manager, locked: boolean): string {
  if (manager === "npm")
    return folder.first("package-lock.json", "npm-shrinkwrap.json") ? "npm ci" : "npm install --no-package-lock";
  if (!locked) return `${manager} install`;
  return `${manager} install ${manager === "yarn" && folder.has(".yarnrc.yml") ? "--immutable" : "--frozen-lockfile"}`;
}
