import { name } from "./inline.ts";
import { howTo, type View } from "./view.ts";

const base = ({ branch }: View) => name(branch.base.name, 100);

/** The replies to `/ralph update`. Where it simply works, the merge commit is the reply. */
export const UPDATE_REPLIES = {
  stopped: (view) => `This task is stopped, so nothing was merged. To go on, ${howTo(view).retry}.`,
  noPullRequest: () => "There is no pull request to update yet.",
  current: (view) => `The branch already holds all of ${base(view)}.`,
  stillBlocked: (view) => `The branch now holds ${base(view)}. The task is still blocked: ${howTo(view).retry}.`,
  conflict: (view) => `The branch conflicts with ${base(view)}. To have the agent resolve that, ${howTo(view).retry}.`,
  overdue: (view) => `GitHub has not merged ${base(view)} into the branch. Ask again, or merge it yourself.`,
} satisfies Record<string, (view: View) => string>;
