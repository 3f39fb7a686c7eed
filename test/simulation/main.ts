import { Command, InvalidArgumentError, Option } from "commander";
import { play } from "./history.ts";
import type { Script } from "./script.ts";
import { shrunk, simulate, type Violation } from "./simulate.ts";
import { SAFEGUARDS } from "./world/world.ts";

const REPORT_EVERY = 5000;

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("It must be a whole number of up to nine digits.");
  return Number(text);
}

const { runs, seed, without, keepGoing, clashing, nights } = new Command("npm run simulate --")
  .description("Plays seeded histories of the real controller under faults, and checks Ralph's promises in each.")
  .option("--runs <count>", "how many histories", wholeNumber, 1000)
  .option("--seed <number>", "the first history's seed; each next one's is one higher", wholeNumber, 1)
  .option("--keep-going", "name each violation and go on, rather than trace the first and stop")
  .option("--clashing", "play tasks that merge at once, and are green alone but red together")
  .option("--nights", "pass over the histories that have no dashboard, loop or bot")
  .addOption(new Option("--without <safeguard>", "take one away, to see it fail").choices(Object.keys(SAFEGUARDS)))
  .parse()
  .opts();
const safeguards = without ? { [without]: false } : {};
const only = ({ night }: Script) => !nights || night !== undefined;

async function trace(violation: Violation) {
  const script = await shrunk(violation, { safeguards });
  const error = await play(script, { safeguards, trace: console.log }).catch((thrown) => thrown);
  console.log(`\n${JSON.stringify(script)}\n${error.name === "AssertionError" ? "" : `\n${error.stack}\n`}`);
}

const totals: Record<string, number> = {};
let [played, violations] = [0, 0];
while (played < runs && (keepGoing || violations === 0)) {
  const batch = Math.min(runs - played, REPORT_EVERY - (played % REPORT_EVERY));
  const { tally, violation } = await simulate({ runs: batch, seed: seed + played, safeguards, clashing, only });
  for (const [name, count] of Object.entries(tally)) totals[name] = (totals[name] ?? 0) + count;
  played = violation ? violation.seed - seed + 1 : played + batch;
  if (violation) {
    violations++;
    if (!keepGoing) await trace(violation);
    const flags = `--runs 1 --seed ${violation.seed}${clashing ? " --clashing" : ""}${without ? ` --without ${without}` : ""}`;
    console.log(`${violation.error.message}\nReplay: npm run simulate -- ${flags}`);
  }
  const { user, system } = process.cpuUsage();
  console.log(`Histories: ${played}. Violations: ${violations}. CPU: ${Math.round((user + system) / 1e6)} s.`);
}
if (keepGoing || violations === 0) console.table(totals);
process.exitCode = violations > 0 ? 1 : 0;
