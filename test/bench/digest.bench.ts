import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

const MEGABYTE = 1024 * 1024;
const STAMP = "2026-01-02T03:04:05.6789012Z";
const CAUSE = "src/cart.ts(4,1): error TS2304: Cannot find name 'item'.";
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

const SHAPES = {
  "ordinary lines": (at) =>
    `${STAMP} ${at % 50 ? "handled request" : "ERROR cache miss"} ${at} for shard ${at % 97} of the queue\n`,
  "one endless line": (at) => `word ${at} `,
};

function* log(megabytes: number, pieceOf: (at: number) => string) {
  for (let written = 0, at = 0; written < megabytes; written++) {
    let chunk = written === Math.floor(megabytes / 2) ? `\n${STAMP} ${CAUSE}\n` : "";
    while (chunk.length < MEGABYTE) chunk += pieceOf(at++);
    yield chunk;
  }
}

/** Runs the built command, and reads its own account of processor time and peak memory. */
async function measure(megabytes: number, pieceOf: (at: number) => string) {
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, "dist/cli.js", "digest", "-", "--json"]);
  const [digest, usage] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    pipeline(Readable.from(log(megabytes, pieceOf)), child.stdin),
  ]);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  return { found: digest.includes(CAUSE), memory: maxRSS / 1024, seconds: (userCPUTime + systemCPUTime) / 1e6 };
}

export default async function () {
  const figures = [];
  for (const [shape, pieceOf] of Object.entries(SHAPES)) {
    const [small, medium, large] = [await measure(1, pieceOf), await measure(20, pieceOf), await measure(200, pieceOf)];
    figures.push(
      {
        figure: `peak memory of \`ralph digest\` on 200 MB, ${shape}`,
        value: `${large.memory.toFixed(0)} MB`,
        baseline: `${small.memory.toFixed(0)} MB on 1 MB`,
        target: "under 100 MB more, with the cause found",
        met: large.found && large.memory - small.memory < 100,
      },
      {
        figure: `processor time of \`ralph digest\` on 200 MB, ${shape}`,
        value: `${large.seconds.toFixed(1)} s`,
        baseline: `${medium.seconds.toFixed(1)} s on 20 MB`,
        ratio: (large.seconds / medium.seconds).toFixed(1),
        target: "at most 12 times",
        met: large.seconds / medium.seconds <= 12,
      },
    );
  }
  return figures;
}
