import { Cron } from "croner";
import type { RefinementCtx } from "zod";
import { didYouMean, nearest, quote } from "./spelling.ts";

/** GitHub's and Ralph's own credentials, the runner's tokens, the Action's inputs, and files that steer later steps. */
const WITHHELD =
  /^(?:(?:GH|GITHUB)_(?:\w*_)?(?:TOKEN|PAT)|GITHUB_(?:ENV|PATH|OUTPUT|STATE)|RALPH_(?:TOKEN|PRIVATE_KEY)|(?:ACTIONS|INPUT)_\w*)$/i;

export function checkVariable(name: string, context: RefinementCtx): void {
  if (!/^[a-z_]\w*$/i.test(name)) {
    context.addIssue(`takes names of variables, not ${quote(name)}. Give the value in the workflow's \`env\``);
  } else if (WITHHELD.test(name)) {
    context.addIssue(`may not name ${quote(name)}: the agent never gets a GitHub or Actions token. Remove it`);
  }
}

export function checkCron(cron: string, context: RefinementCtx): void {
  const problem = cronProblem(cron.trim());
  const fix = 'Write minute, hour, day, month and weekday, as in "0 2 * * *"';
  if (problem) context.addIssue(`is ${quote(cron)}, which ${problem}. ${fix}`);
}

function cronProblem(cron: string): string | undefined {
  if (!/^@[a-z]+$/i.test(cron) && cron.split(/\s+/).length !== 5) return "does not have five fields";
  try {
    // Croner reads text with a colon as one date.
    if (cron.includes(":")) return "is not a cron expression";
    return new Cron(cron, { timezone: "UTC" }).nextRun(new Date(0)) ? undefined : "is never due";
  } catch {
    return "is not a cron expression";
  }
}

export function checkTimezone(timeZone: string, context: RefinementCtx): void {
  if (isTimezone(timeZone)) return;
  const guess = didYouMean(nearest(timeZone, ["UTC", ...Intl.supportedValuesOf("timeZone")]));
  context.addIssue(`must be a time zone such as Europe/Berlin, not ${quote(timeZone)}.${guess}`);
}

function isTimezone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    // Only newer runtimes take an offset, and every host must agree.
    return /^[a-z]/i.test(timeZone);
  } catch {
    return false;
  }
}

type LoopWork = { prompt?: string; tasks?: string; backlog: boolean; mode: string; handOver: boolean };

export function checkLoopWork(loop: LoopWork, context: RefinementCtx) {
  if (loop.handOver && loop.mode !== "research")
    context.addIssue({ code: "custom", path: ["handOver"], message: "needs `mode: research`. Set that, or remove it" });
  const given = [loop.prompt?.trim(), loop.tasks?.trim(), loop.backlog].filter(Boolean).length;
  if (given !== 1)
    context.addIssue(`needs exactly one of \`prompt\`, \`tasks\` and \`backlog: true\`, and has ${given || "none"}`);
}

export function checkLoopNames(loops: { name: string }[], context: RefinementCtx): void {
  const names = loops.map(({ name }) => name.toLowerCase());
  for (const [index, name] of names.entries()) {
    const message = `repeats ${quote(name)}. Give each loop its own`;
    if (names.indexOf(name) !== index) context.addIssue({ code: "custom", path: [index, "name"], message });
  }
}
