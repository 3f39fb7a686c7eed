// Draws docs/demo.svg and docs/pull-request.png from runs of the demo: npx tsx test/demo/picture.ts
import { execa } from "execa";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../sandbox/project.ts";
import { drawPullRequest } from "./pull-request.ts";

const [COLUMN, ROW, PADDING] = [8.4, 19, 20];
const STYLES = {
  1: 'fill="#f0f6fc" font-weight="bold"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff7b72"',
  32: 'fill="#56d364"',
  33: 'fill="#e3b341"',
  34: 'fill="#79c0ff"',
  35: 'fill="#d2a8ff"',
};

const escape = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function row(line: string, index: number) {
  let column = 0;
  const spans = `0m${line}`.split("\x1b[").flatMap((piece) => {
    const [, code, indent, text] = /^(\d+)m( *)(.*)$/.exec(piece);
    const x = (PADDING + (column + indent.length) * COLUMN).toFixed(1);
    column += indent.length + text.length;
    return text ? `<tspan x="${x}" ${STYLES[code] ?? ""}>${escape(text.trimEnd())}</tspan>` : [];
  });
  return spans.length > 0 ? `<text y="${PADDING + (index + 0.75) * ROW}">${spans.join("")}</text>\n` : "";
}

const { stdout } = await execa("npm", ["run", "--silent", "demo"], { cwd: PROJECT, env: { FORCE_COLOR: "1" } });
const lines = ["\x1b[2m$\x1b[0m npm run demo", ...stdout.trimEnd().split("\n")];
const [width, height] = [80 * COLUMN + 2 * PADDING, lines.length * ROW + 2 * PADDING];
writeFileSync(
  join(PROJECT, "docs/demo.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>The demo: one task fails CI, is fixed and proven, answers a question and merges; another fails three times and is blocked</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
<g font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#d1d7e0">
${lines.map(row).join("")}</g>
</svg>
`,
);
await drawPullRequest(join(PROJECT, "docs/pull-request.png"));
