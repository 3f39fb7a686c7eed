import { transition } from "./transition.ts";

export const blockersRead = transition(
  "blockersRead",
  (task, open: number[]) => (task.blockedBy = open.length ? open : undefined),
);

export const blockersIgnored = transition("blockersIgnored", (task) =>
  Object.assign(task, { ignoresBlockers: true, blockedBy: undefined }),
);

export const listOffered = transition("listOffered", (task, list: string) => (task.next = { list }));

export const nextTaskWanted = transition("nextTaskWanted", ({ next }, by?: string) => next && (next.wanted = { by }));

export const nextTaskRefused = transition("nextTaskRefused", ({ next }) => next && (next.wanted = undefined));

export const nextTaskOpened = transition("nextTaskOpened", ({ next }, key: string) => next && (next.key = key));
