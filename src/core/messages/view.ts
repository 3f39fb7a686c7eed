import type { Settings } from "../settings/settings.ts";
import type { State } from "../formats/task-context.ts";
import type { Branch, Host } from "../decide/world.ts";

/** What Ralph's sentences are made from. */
export interface View extends State {
  settings: Settings;
  branch: Branch;
  host: Host;
  tip: string;
}

/** How a person does each thing: in a comment, or in a terminal. */
export const howTo = ({ host }: Pick<View, "host">) =>
  host.local
    ? {
        retry: "run `ralph resume`",
        direct: "run `ralph run --directions <text>`",
        budget: "run `ralph run --budget <dollars>`",
        go: "run `ralph resume`",
        answer: "write your answer in .wiggum/ralph/feedback.md and run `ralph resume`",
      }
    : {
        retry: "comment `/ralph retry`",
        direct: "comment `/ralph <directions>`",
        budget: "comment `/ralph budget <dollars>`",
        go: "comment `/ralph go`",
        answer: "answer in a comment",
      };
