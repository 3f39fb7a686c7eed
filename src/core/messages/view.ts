import type { Branch, Host } from "../decide/world.ts";
import type { Settings } from "../settings/settings.ts";
import type { Task } from "../task/task.ts";

/** What messages and prompts are made from. */
export interface View {
  readonly task: Task;
  /** The commit that the task's next work builds on. */
  readonly tip: string;
  readonly settings: Settings;
  /** As it is now. `task.branch` is as Ralph last saw it. */
  readonly branch: Branch;
  readonly host: Host;
}

/** How a person does each thing: in a comment, or in a terminal. */
export const howTo = ({ host }: Pick<View, "host">) =>
  host.local
    ? {
        retry: "run `ralph resume`",
        direct: "run `ralph run --directions <text>`",
        budget: "run `ralph run --budget <dollars>`",
        go: "run `ralph resume`",
        acceptFlags: "run `ralph resume`",
        answer: "write your answer in .wiggum/ralph/feedback.md and run `ralph resume`",
      }
    : {
        retry: "comment `/ralph retry`",
        direct: "comment `/ralph <directions>`",
        budget: "comment `/ralph budget <dollars>`",
        go: "comment `/ralph go`",
        acceptFlags: "approve this commit or comment `/ralph go`",
        answer: "answer in a comment",
      };
