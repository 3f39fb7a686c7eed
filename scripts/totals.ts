// Adds up Vitest's JSON reports. A report that is missing, or a test file that did not load, counts as a failure.
import { existsSync, readFileSync } from "node:fs";

interface Report {
  numPassedTests: number;
  numFailedTests: number;
  success: boolean;
}

let [passed, failed] = [0, 0];
for (const file of process.argv.slice(2)) {
  const report = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Report) : undefined;
  passed += report?.numPassedTests ?? 0;
  failed += report?.success ? 0 : Math.max(report?.numFailedTests ?? 0, 1);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
