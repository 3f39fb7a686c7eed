import { castDraft } from "immer";
import { tipOf } from "../queries.ts";
import type { Turn } from "../task.ts";
import { transition } from "./transition.ts";

export const turnAwaited = transition("turnAwaited", ({ merge }, turn: Turn) => {
  merge.turn = castDraft({ ...turn, until: undefined, head: undefined });
});

export const turnTaken = transition("turnTaken", (task, turn: Turn, until: number) => {
  task.merge.turn = castDraft({ ...turn, until, head: tipOf(task), updates: turn.updates + 1 });
  // An approval that accepted the flags names this head, and would not count for the next.
  if (task.flags.length && task.branch.head) task.branch.head.accepted = true;
});

export const turnGivenUp = transition("turnGivenUp", ({ merge }) => (merge.turn = undefined));

export const mergeBaseChosen = transition("mergeBaseChosen", ({ merge }, base: string) => (merge.onto = base));
