import { build, type BuildOptions } from "esbuild";
import { rm, writeFile } from "node:fs/promises";
import { licenceNotices } from "./licences.ts";
import { slim } from "./slim.ts";

// The Action is copied into repositories whose linters read every file. Some packages call `require`, which an ES module lacks.
const banner = `#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);`;

/** Returns the files that went in. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({
    ...options,
    outdir: "dist",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    minify: true,
    lineLimit: 500,
    legalComments: "none",
    preserveSymlinks: true,
    banner: { js: banner },
    metafile: true,
    plugins: [slim],
  });
  return Object.keys(metafile.inputs);
}

await rm("dist", { recursive: true, force: true });
const inputs = await Promise.all([
  // `ralph setup` copies these two files by name.
  bundle({ entryPoints: { action: "src/action/main.ts", control: "src/action/control.ts" } }),
  // What only one command needs, such as Probot, is a file of its own, so that the others start sooner.
  bundle({ entryPoints: { cli: "src/cli/main.ts" }, splitting: true, chunkNames: "cli-[name]-[hash]" }),
]);
// The Action is also run from a copy of this folder, inside repositories of any module type.
await writeFile("dist/package.json", '{ "type": "module" }\n');
await writeFile("dist/licenses.txt", await licenceNotices(inputs.flat()));
