import type { Rule } from "./context.ts";
import { collect } from "./results/collect.ts";
import { checkRepos, delegate } from "./lifecycle/delegate.ts";
import { finish } from "./merge/finish.ts";
import { followHead } from "./results/head.ts";
import { hear, redirect } from "./intake/handle-comment.ts";
import { judge } from "./verify/judge.ts";
import { leaveQueue } from "./merge/merge.ts";
import { plan } from "./runs/plan.ts";
import { propose } from "./lifecycle/pull-request.ts";
import { readItems, readText } from "./intake/read-task.ts";
import { clearBlocked } from "./results/restore.ts";
import { cancelUnwanted, cutOff, settle } from "./runs/runs.ts";
import { badSettings, closeIdle, dormant, addTriggerLabel, merged, refused, stopOrResume } from "./lifecycle/stop.ts";
import { build, stuck, tickBoxes, underWay } from "./runs/work.ts";

/** The first rule that applies decides the next step. */
export const RULES: Rule[] = [
  // What holds whatever state the task is in.
  readText,
  settle,
  cutOff,
  merged,
  refused,
  addTriggerLabel,
  stopOrResume,
  hear,
  followHead,
  cancelUnwanted,
  leaveQueue,
  closeIdle,
  badSettings,
  propose,
  dormant,

  // The work.
  readItems,
  checkRepos,
  redirect,
  clearBlocked,
  collect,
  judge,
  plan,
  delegate,
  build,
  underWay,

  // Nothing is left to run.
  tickBoxes,
  stuck,
  finish,
];
