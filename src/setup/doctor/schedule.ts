import { CONTROL_FILE, TIMER_FILE } from "../workflows/common.ts";
import { awaitedWorkflows, schedulesOf, wakesForBots } from "../workflows/read.ts";
import { triggerFor } from "../workflows/schedules.ts";
import { note, REWRITE, warning, type Checkout, type Findings } from "./finding.ts";

const UPDATE = "Run `ralph setup --force`, and push what it changes.";

/** That the control job also wakes for what no event announces. */
export function* checkSchedule({ control, others, settings }: Checkout): Findings {
  if (!control || control.parseError) return;
  if (!control.on.schedule) {
    const text = "The control job has no schedule, so no loop starts and a lost event is never made up for.";
    return yield warning("control-schedule", text, REWRITE);
  }
  const schedules = schedulesOf(control);
  const isHourly = schedules.some(({ cron }) => cron.endsWith(" * * * *"));
  const timer = others.find(({ file }) => file === TIMER_FILE);
  if (!timer || !awaitedWorkflows(control)?.includes(timer.name)) {
    const text = `${TIMER_FILE} does not wake the control job, so what no event announces waits for its schedule.`;
    yield (isHourly ? note : warning)("control-timer", text, REWRITE);
  }
  if (settings.adopt.length > 0 && !isHourly && !wakesForBots(control)) {
    const text = `A bot's red CI does not wake ${CONTROL_FILE}, so \`adopt\` would act up to a day late.`;
    yield warning("control-adopt", text, UPDATE);
  }
  for (const loop of isHourly ? [] : settings.loops) {
    if (schedules.some(({ cron, timezone }) => cron === triggerFor(loop).cron && timezone === loop.timezone)) continue;
    const text = `${CONTROL_FILE} does not have the time of the loop ${loop.name}, so it would start up to a day late.`;
    yield warning("control-loop", text, UPDATE);
  }
}
