import { build } from "esbuild";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { licenceNotices } from "./licences.ts";
import { slim } from "./slim.ts";

const entries = { action: "src/action/main.ts", control: "src/action/control.ts", cli: "src/cli/main.ts" };

// Some bundled packages call `require`, which an ES module lacks.
const banner = `#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);`;

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
const { metafile } = await build({
  entryPoints: Object.entries(entries)
    .filter(([, file]) => existsSync(file))
    .map(([out, file]) => ({ out, in: file })),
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
// The Action is also run from a copy of this folder, inside repositories of any module type.
await writeFile("dist/package.json", '{ "type": "module" }\n');
await writeFile("dist/licenses.txt", await licenceNotices(Object.keys(metafile.inputs)));
