import { TIMER_FILE, WORKER_FILE } from "./common.ts";

const OURS = "contains(join(github.event.pull_request.labels.*.name), 'ralph')";
const NO_ECHO = "!contains(github.event.comment.body, '<!-- ralph:')";
const AFTER_NEWLINE = String.raw`fromJSON('"\n/ralph"')`;
const ASKING = `contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)`;

/** An adopted pull request has any branch name, but Ralph's commits carry a trailer. */
const ralphsWork = (run: string): string => `(startsWith(${run}.head_branch, 'ralph/')
    || (contains(${run}.head_commit.message, 'Ralph-Iteration:')
      && ${run}.head_branch != github.event.repository.default_branch))`;

/** A failure on Ralph's merge, or its re-run. A squash or a rebase keeps the trailer, and a merge commit names the branch. */
const AFTER_MERGE = `github.event.workflow_run.event == 'push'
  && (contains(github.event.workflow_run.head_commit.message, 'Ralph-Iteration:')
    || contains(github.event.workflow_run.head_commit.message, 'ralph/'))
  && (github.event.workflow_run.conclusion == 'failure' || github.event.workflow_run.run_attempt > 1)`;

/** For `adopt`. Which authors are listed is left to the job, so that the list can change without this file. */
export const RED_BOT_FILTER = `|| (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'failure'
  && github.event.workflow_run.actor.type == 'Bot'
  && github.event.workflow_run.head_repository.full_name == github.repository)`;

/** The relay job's `if:`. Each inline comment is part of a review, so a whole review starts one job. */
export const RELAY_FILTER = `github.event.pull_request.head.repo.full_name == github.repository
&& (${ASKING}
  || (!github.event.label && ${OURS}))`;

/** The control job's `if:`. A wake-up that it misses waits for the timer, or for the daily sweep. */
export const WAKE_FILTER = `github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
|| (github.event_name == 'issues'
  && (${ASKING}
    || (!github.event.label && github.event.sender.type != 'Bot'
      && contains(github.event.issue.labels.*.name, 'ralph'))))
|| (github.event_name == 'issue_comment'
  && (startsWith(github.event.comment.body, '/ralph')
    || (${NO_ECHO}
      && (contains(github.event.comment.body, ${AFTER_NEWLINE})
        || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${WORKER_FILE}'))
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${TIMER_FILE}'))
|| (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
  && ${ralphsWork("github.event.workflow_run")})
|| (github.event_name == 'workflow_run' && ${AFTER_MERGE})
|| (github.event_name == 'check_suite'
  && ${ralphsWork("github.event.check_suite")})
|| (github.event_name == 'status' && github.event.state != 'pending'
  && !contains(github.event.branches.*.name, github.event.repository.default_branch)
  && (contains(join(github.event.branches.*.name), 'ralph/')
    || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))`;
