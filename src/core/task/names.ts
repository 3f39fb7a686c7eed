import * as z from "zod";

/** On GitHub the key is the number of the issue, or of the adopted pull request. */
export const TaskId = z.object({ repo: z.string(), key: z.string() });
export type TaskId = z.infer<typeof TaskId>;

export const Status = z.enum(["running", "waiting", "blocked", "ready", "merged", "stopped"]);
export type Status = z.infer<typeof Status>;

export const Mode = z.enum(["implement", "research"]);
export type Mode = z.infer<typeof Mode>;

export const Iterations = z.union([z.enum(["until-complete", "infinite"]), z.int().min(1).max(100_000)]);
export type Iterations = z.infer<typeof Iterations>;

export const nameOf = ({ repo, key }: TaskId): string => `${repo}#${key}`;
