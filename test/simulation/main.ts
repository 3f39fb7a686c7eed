import { Command, InvalidArgumentError, Option } from "commander";
import { play } from "./history.ts";
import { shrunk, simulate } from "./simulate.ts";
import { SAFEGUARDS } from "./world/world.ts";

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("It must be a whole number of up to nine digits.");
  return Number(text);
}

const { runs, seed, without } = new Command("npm run simulate --")
  .description("Plays seeded histories of the real controller under faults, and checks Ralph's promises in each.")
  .option("--runs <count>", "how many histories", wholeNumber, 1000)
  .option("--seed <number>", "the first history's seed; each next one's is one higher", wholeNumber, 1)
  .addOption(new Option("--without <safeguard>", "take one away, to see it fail").choices(Object.keys(SAFEGUARDS)))
  .parse()
  .opts();

const safeguards = without ? { [without]: false } : {};
const { tally, violation } = await simulate({ runs, seed, safeguards });

if (violation) {
  const script = await shrunk(violation, { safeguards });
  const error = await play(script, { safeguards, trace: console.log }).catch((thrown) => thrown);
  console.log(`\n${JSON.stringify(script)}\n\n${error.name === "AssertionError" ? error.message : error.stack}`);
  console.log(`Replay: npm run simulate -- --runs 1 --seed ${violation.seed}${without ? ` --without ${without}` : ""}`);
  process.exitCode = 1;
} else {
  const { user, system } = process.cpuUsage();
  console.table(tally);
  console.log(
    `No violation in ${runs} histories from seed ${seed}, in ${((user + system) / 1e6).toFixed(1)} s of CPU.`,
  );
}
