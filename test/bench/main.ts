// Runs the benchmarks named on the command line, or all of them, and prints each figure beside its baseline.
import { readdirSync } from "node:fs";

const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  process.exit(1);
}

let missed = 0;
for (const name of names) {
  console.log(`\n${name}`);
  const { default: measure } = await import(`./${name}.bench.ts`);
  for (const { figure, value, baseline, ratio, target, met } of await measure()) {
    const beside = [baseline && `baseline ${baseline}`, ratio && `ratio ${ratio}`, target && `target ${target}`];
    console.log(`  ${met ? "met   " : "MISSED"} ${figure}: ${value} (${beside.filter(Boolean).join("; ")})`);
    if (!met) missed++;
  }
}
process.exit(missed ? 1 : 0);
