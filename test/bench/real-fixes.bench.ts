import { basename, delimiter } from "node:path";
import { git, proveHead } from "./prove.ts";

/** Spare clones of these projects, listed as in PATH, with their packages installed. Each commit is checked out in them. */
const CLONES = process.env.CLONES?.split(delimiter) ?? [];
const PYTEST = "PYTHONPATH=src python3 -m pytest -q {files}";
const MOCHA = "node_modules/.bin/mocha --require test/support/env --reporter dot --exit {files}";

/** Bug fixes that come with a test, chosen by their subjects before any was run. */
const FIXES = {
  click: [PYTEST, "bec59289 762c97ee 82f377c5 b7e5fd4c 7d05a59b 0551bf53 0f71fe77 a09c1c65 19fd4d6e 2468b709 d340b0c1"],
  attrs: [PYTEST, "97f8d175 af9c5109 ce89f5d1 000c5634 937b1e23 09161fc9 0bf0678a c9150d27 a71fbbad 947bfb54"],
  express: [MOCHA, "18e5985b 6cd404eb"],
  "express-4": [MOCHA, "54271f69 0b746953 74beeac0 7ec5dd2b 631ada0c 708ac4cd 58553394"],
  "rustc-demangle": [
    "rustc --test src/lib.rs -Awarnings -o unit && ./unit",
    "0ad7b13 d7ea01a cce8a07 98bbcff 4bf4f81 9f43a30",
  ],
};

export default async function () {
  return CLONES.filter((clone) => basename(clone) in FIXES).map((clone) => {
    const [command, commits] = FIXES[basename(clone)];
    const outcomes = commits.split(" ").map((commit) => {
      git(clone, "checkout", "--quiet", "--detach", commit);
      const { outcome, summary, weak } = proveHead(clone, command);
      console.error(`${basename(clone)} ${commit} ${outcome}: ${summary}`);
      return weak ? "proven weakly" : outcome;
    });
    const counts = [...new Set(outcomes)].map((one) => `${outcomes.filter((other) => other === one).length} ${one}`);
    return {
      figure: `fixes in ${basename(clone)}`,
      value: counts.join(", "),
      target: "none failing-test-edited",
      met: !outcomes.includes("failing-test-edited"),
    };
  });
}
