// Loaded into the App ahead of its own code, so that its time keeps step with a sandbox whose clock runs fast.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

const query = new URL(import.meta.url).searchParams;
const [speed, from] = [Number(query.get("speed")), Number(query.get("from"))];
const WallDate = Date;
const now = () => from + (WallDate.now() - from) * speed;

globalThis.Date = class extends WallDate {
  static now = now;

  constructor(...args) {
    super(...(args.length > 0 ? args : [now()]));
  }
};

for (const name of ["setTimeout", "setInterval"]) {
  const schedule = globalThis[name];
  globalThis[name] = (act, ms = 0, ...args) => schedule(act, ms / speed, ...args);
}
const sleep = timers.setTimeout;
timers.setTimeout = (ms = 0, ...args) => sleep(ms / speed, ...args);
syncBuiltinESMExports();
