// Loaded into the App or the Action ahead of its own code, so that its clock and timers skip ahead whenever the sandbox's clock does.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

/** Node's own HTTP client counts time in ticks no longer than this, and would time out if they were skipped. */
const LONGEST_TICK_MS = 1000;
const isNodesOwn = () => new Error().stack.split("\n")[3].includes("node:internal");
const { Date: WallDate, setTimeout: wallTimeout, clearTimeout: wallClear } = globalThis;
const pending = new Map();
let skipped = Number(process.env.SANDBOX_SKIPPED_MS);

globalThis.Date = class extends WallDate {
  static now = () => WallDate.now() + skipped;

  constructor(...args) {
    super(...(args.length > 0 ? args : [Date.now()]));
  }
};

globalThis.clearTimeout = (timer) => (pending.delete(timer), wallClear(timer));

globalThis.setTimeout = (act, ms, ...args) => {
  if (!(ms > 0) || (ms <= LONGEST_TICK_MS && isNodesOwn())) return wallTimeout(act, ms, ...args);
  const fire = () => (clearTimeout(timer), act(...args));
  const timer = wallTimeout(fire, ms);
  pending.set(timer, { fire, dueAt: Date.now() + ms });
  return timer;
};

const sleep = timers.setTimeout;
timers.setTimeout = (ms, value, options) =>
  options ? sleep(ms, value, options) : new Promise((wake) => setTimeout(wake, ms, value));
syncBuiltinESMExports();

const fireDue = () => pending.forEach(({ fire, dueAt }) => dueAt <= Date.now() && fire());
setInterval(fireDue, 100).unref();

/** A job that waits for nothing but a timer says so. */
function reportSleep() {
  const times = [...pending].flatMap(([timer, { dueAt }]) => (timer.hasRef() ? dueAt : []));
  const isAsleep = process.getActiveResourcesInfo().every((kind) => kind === "Timeout" || kind === "PipeWrap");
  if (isAsleep && times.length > 0) process.send({ asleepUntil: Math.min(...times) });
}
if (process.env.GITHUB_ACTIONS) setInterval(reportSleep, 50).unref();
process.on("message", (total) => {
  skipped = total;
  fireDue();
  process.send({ nextTimerAt: Math.min(...[...pending.values()].map(({ dueAt }) => dueAt)) });
});
process.channel.unref();
