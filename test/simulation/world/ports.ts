import { isDeepStrictEqual } from "node:util";
import type { Tracker, Ports, Repo, Runner, Store, Verifier } from "../../../src/controller/ports.ts";
import { ledgerIn } from "../../../src/core/formats/ledger-text.ts";
import type { Run } from "../../../src/core/task/run.ts";
import { PermanentError } from "../../../src/core/errors.ts";
import { decodeTask } from "../../../src/core/formats/codec.ts";
import { countsOn } from "../../../src/core/task/status.ts";
import { dayOf } from "../../../src/core/time.ts";
import { edited } from "./git.ts";
import { Rejection } from "./rejection.ts";
import { Revert } from "./revert.ts";
import type { Task } from "./task.ts";
import { WorkflowRun } from "./workflow-run.ts";

const MAX_BODY = 65_536;
const MAX_READ_BYTES = 1024 * 1024;

export const portsOf = (task: Task): Ports => ({
  store: store(task),
  repo: repo(task),
  runner: runner(task),
  verifier: verifier(task),
  tracker: tracker(task),
});

const store = (task: Task): Store => ({
  async load() {
    if (task.latest) return task.latest;
    const ledger = ledgerIn(task.report ?? task.statusComment ?? "");
    return ledger && decodeTask(ledger);
  },
  async append(state, order) {
    const { world } = task.repository;
    const { seq } = state;
    if (task.records.has(seq) && world.safeguards.recordLock) return false;
    const stored = world.stored(state);
    task.records.set(seq, { state: stored, order });
    if (seq >= (task.latest?.seq ?? 0)) task.latest = stored;
    return true;
  },
  pause: async () => task.repository.pause ?? task.repository.recordedPause,
  async peers() {
    const today = dayOf(task.repository.world.clock.now);
    return task.repository.tasks.flatMap((other) =>
      other !== task && other.latest && countsOn(other.latest, today) ? other.latest : [],
    );
  },
});

function repo(task: Task): Repo {
  const { repository } = task;
  const { git } = repository;
  return {
    settings: async () => repository.settings,
    branch: async () => ({
      name: task.branch,
      head: task.head,
      base:
        task.pull && task.base !== "main"
          ? { name: task.base, head: task.baseHead, isOther: true }
          : { name: "main", head: repository.main },
      usesPullRequests: true,
      adopted: task.adopted,
      pullRequest: task.pull?.shown,
    }),
    head: async (branch) => repository.headOf(branch),
    async read(commit, path) {
      const text = git.get(commit).tree[path];
      if (text && Buffer.byteLength(text) > MAX_READ_BYTES) throw new PermanentError(`${path} is over 1 MB.`);
      return text;
    },
    async files(commit, paths, maxBytes) {
      const { tree } = git.get(commit);
      const found = paths.filter((path) => path in tree);
      if (Buffer.byteLength(found.map((path) => tree[path]).join("")) > maxBytes) return [];
      return found.map((path) => ({ path, mode: "100644", content: Buffer.from(tree[path]!).toString("base64") }));
    },
    rootFiles: async (commit) => Object.keys(git.get(commit).tree).map((path) => path.split("/")[0]!),
    messages: async (commit, count) => [...git.ancestors(commit)].slice(0, count).map((sha) => git.get(sha).message),
    compare: async (from, to) => git.compare(from, to),
    async publish({ expected, parents, treeOf, changes, message, signoff }) {
      if (task.head !== expected) return undefined;
      if (task.pull?.mergeQueue.queued) throw new PermanentError("Take the pull request out of the merge queue.");
      const edits = changes.map((change) => [
        change.path,
        change.mode === "deleted" ? null : Buffer.from(change.content, "base64").toString(),
      ]);
      const tree = edited(git.get(treeOf).tree, Object.fromEntries(edits));
      const trailer = signoff ? "\nSigned-off-by: ralph <ralph@example.com>" : "";
      task.move(git.commit(parents, tree, message + trailer, "ralph"));
      return task.head;
    },
    async openPullRequest({ base, title, description, report, pr }) {
      if (task.commits.length === 0) throw new Rejection(`No commits between ${base} and ${task.branch}`);
      if (task.pull) return task.pull.reopen();
      task.openPullRequest({ base, title, description, draft: pr.draft }).report = fitted(report, description);
    },
    reword: async ({ title, description }) => task.pull!.reword(title, description),
    async undraft({ reviewers, title, description }) {
      const pull = task.pull!;
      pull.reword(title, description);
      pull.reviewers.push(...reviewers);
      pull.undraft();
    },
    update: async (head, commit) => task.pull!.update(head, commit?.message),
    mergeQueue: async () => ({ queued: false, ...task.pull?.mergeQueue, enabled: repository.rules.queue }),
    dismissesApprovals: async () => repository.rules.dismisses ?? false,
    merge: async (head, method) => task.pull!.requestMerge(head, method),
    async claimBase(claim) {
      const holder = repository.claims.find(({ base, period }) => base === claim.base && period === claim.period);
      if (!holder) repository.claims.push(claim);
      return !holder || holder.head === claim.head || !repository.world.safeguards.baseClaim;
    },
    async releaseBase(claims) {
      repository.claims = repository.claims.filter((one) => !claims.some((other) => isDeepStrictEqual(one, other)));
    },
    async pruneClaims(before) {
      repository.claims = repository.claims.filter(({ period }) => period >= before);
    },
    async dequeue() {
      if (task.pull?.mergeQueue.queued) task.pull.eject("manual");
    },
    async merged() {
      const { commit, by } = task.pull!.merged!;
      return { commit, by: by === "ralph" ? by : "other" };
    },
    parent: async (commit) => git.get(commit).parents[0],
    revert: async () => task.reverts[0]?.shown,
    async openRevert(revert) {
      if (task.reverts.length === 0 || !repository.world.safeguards.revertBranch)
        task.reverts.push(new Revert(task, revert));
    },
    async cleanUp(head) {
      if (head && task.head === head) task.deleteBranch();
      for (const seq of task.records.keys()) if (seq !== task.latest?.seq) task.records.delete(seq);
    },
  };
}

function runner(task: Task): Runner {
  const runOf = (recorded: Run) => task.runs.find((run) => run.order.nonce === recorded.nonce);
  return {
    async start(order) {
      if (!task.repository.hasWorkflow) {
        throw new PermanentError("`.github/workflows/ralph.yml` is not on the default branch. Run `ralph setup`.");
      }
      const { id } = new WorkflowRun(task, order);
      return { id, url: `https://github.test/${task.id.repo}/actions/runs/${id}` };
    },
    poll: async (recorded) => runOf(recorded)?.state ?? { state: "lost", started: false, why: "it was never started" },
    cancel: async (recorded) => runOf(recorded)?.cancel(),
  };
}

const verifier = ({ repository }: Task): Verifier => ({
  checks: async (commit) => repository.ci.checks(commit),
  required: async () => repository.rules.required ?? [],
  recentMerges: async () => [{ checks: repository.ci.usual, paths: [] }],
  async *log(check) {
    yield repository.ci.log(check.id);
  },
  rerun: async (checks) => repository.ci.rerun(checks.map((check) => check.id)),
});

const tracker = (task: Task): Tracker => ({
  read: async () => ({
    open: task.adopted ? task.pull?.state === "open" : task.open,
    triggerLabel: task.triggerLabel,
    unsupported: task.fork ? "This pull request comes from a fork, where Ralph cannot push." : undefined,
    options: { ...task.options },
    messages: task.messages,
    botFindings: task.botFindings,
    approvals: task.pull?.approvals ?? [],
    shown: { status: task.stateLabel, report: task.report, notes: task.notes.map((note) => note.id) },
  }),
  taskText: async () => task.taskText,
  linkedIssue: async (number) => task.linkedIssues[number],
  thread: async (messageId) => task.postsAbove[messageId] ?? [],
  blockers: async (numbers) =>
    [...numbers, ...task.dependencies].map((number) => {
      const other = task.repository.tasks.find(({ id }) => id.key === String(number));
      const state = !other ? "missing" : other.open ? "open" : other.closedAs === "idle" ? "not-planned" : "completed";
      return { number, state };
    }),
  async loopHistory(loop) {
    const others = task.repository.tasks.filter((other) => other !== task);
    return {
      runs: others
        .filter(({ latest }) => latest?.origin?.loop === loop)
        .map(({ id, title, pull }) => ({ number: Number(id.key), title, outcome: pull?.state ?? "none" })),
      openTitles: others.flatMap(({ pull }) => (pull?.state === "open" ? pull.title : [])),
    };
  },
  show: async (report) => task.editReport(fitted(report, task.pull?.description)),
  async mark(status) {
    task.stateLabel = status;
  },
  async say(note) {
    task.notes.push({ ...note, text: fitted(note.text) });
  },
  async acknowledge(id) {
    task.messages = task.messages.map((message) => (message.id === id ? { ...message, acknowledged: true } : message));
  },
  async addTriggerLabel() {
    task.open = true;
    task.label("ralph");
  },
  async close(outcome) {
    task.closedAs = outcome;
    task.close();
  },
  async file({ repo, marker, title, text, asker = "" }) {
    const here = task.repository;
    const there = here.world.repositories.get(repo);
    if (!there) throw new PermanentError(`Ralph cannot reach ${repo}.`);
    if (there !== here) {
      if (!there.settings.settings.repos.includes(here.name)) {
        throw new PermanentError(`${repo} does not list ${here.name} in \`repos\`.`);
      }
      if (![here, there].every(({ writers }) => writers.includes(asker))) {
        throw new PermanentError(`${asker} cannot write to ${repo}.`);
      }
      if (here.private !== there.private) throw new PermanentError(`Only one of ${repo} and ${here.name} is public.`);
    }
    const filed = there.tasks.find((other) => other.marker === marker) ?? there.opens(title, text);
    filed.marker = marker;
    return filed.id;
  },
});

/** As on GitHub, where the labels, the report and a comment are one write. */
export const withUpdate = (plain: Tracker): Tracker => ({
  ...plain,
  async update({ status, report, note }) {
    await Promise.all([status && plain.mark(status), report && plain.show(report), note && plain.say(note)]);
  },
});

function fitted(text: string, beside = ""): string {
  if (text.length + beside.length > MAX_BODY) throw new Error(`body is too long (maximum is ${MAX_BODY} characters)`);
  return text;
}
