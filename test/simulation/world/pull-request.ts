import { isDeepStrictEqual } from "node:util";
import { PermanentError } from "../../../src/core/errors.ts";
import { MINUTE } from "../../../src/core/time.ts";
import type { Rewording } from "../../../src/core/decide/effects.ts";
import type { PullRequest as Shown, MergeQueueState } from "../../../src/core/decide/world.ts";
import { bugsIn } from "./ci.ts";
import type { Task } from "./task.ts";

export class PullRequest {
  state: Shown["state"] = "open";
  title: string;
  description: string;
  draft: boolean;
  base: string;
  /** Ralph's section of the body. */
  report?: string;
  reviewers: string[] = [];
  approvals: { by: string; commit: string; at: number }[] = [];
  mergeQueue: MergeQueueState = { queued: false };
  merged?: { head: string; before: string; commit: string; by: string; method: string; at: number };
  readonly #task: Task;

  constructor(
    task: Task,
    { title, description, draft, base = "main" }: { title: string; description: string; draft: boolean; base?: string },
  ) {
    this.#task = task;
    this.title = title;
    this.description = description;
    this.draft = draft;
    this.base = base;
  }

  get shown(): Shown {
    const { adopted, id } = this.#task;
    const number = Number(id.key) + (adopted ? 0 : 1000);
    const url = `https://github.test/${id.repo}/pull/${number}`;
    return { number, url, state: this.state, draft: this.draft, merge: this.#mergeability() };
  }

  #mergeability(): Shown["merge"] {
    const { head, baseHead, repository } = this.#task;
    const { git, rules, ci } = repository;
    if (this.state !== "open" || !head) return "unknown";
    if (!git.ancestors(head).has(baseHead)) {
      if (git.merge(head, baseHead).conflicts.length > 0) return "conflict";
      if (rules.current) return "behind";
    }
    const met = (name: string) =>
      ci.checks(head).some((check) => check.name === name && ["passed", "skipped"].includes(check.state));
    return this.approvals.length < (rules.approvals ?? 0) || !(rules.required ?? []).every(met) ? "blocked" : "clean";
  }

  /** GitHub starts no CI on a pull request that conflicts. */
  startCi() {
    const { head, repository } = this.#task;
    if (this.state !== "open" || !head) return;
    const { tree, conflicts } = repository.git.merge(head, this.#task.baseHead);
    if (conflicts.length === 0)
      repository.ci.start({ sha: head, tree, draft: this.draft, title: this.title, onBase: false, attempt: 1 });
  }

  reword(title: Rewording, description: Rewording) {
    const before = [this.title, this.description].join();
    if (this.title === title.was) this.title = title.now;
    if (this.description === description.was) this.description = description.now;
    if (this.#task.repository.ci.runsOnRewording && [this.title, this.description].join() !== before) this.startCi();
  }

  undraft() {
    if (!this.draft) return;
    this.draft = false;
    if (this.#task.repository.ci.runsWhenReady) this.startCi();
    this.#task.changed();
  }

  /** Merges the base into the branch, a moment later. */
  update(expected: string, message = "Merge branch 'main'") {
    const task = this.#task;
    task.repository.world.clock.after(2000, () => {
      const {
        baseHead,
        repository: { git },
      } = task;
      if (this.state !== "open" || task.head !== expected || git.ancestors(expected).has(baseHead)) return;
      const { tree, conflicts } = git.merge(expected, baseHead);
      if (conflicts.length === 0) task.move(git.commit([expected, baseHead], tree, message, "github"));
    });
  }

  /** False when the head has moved. */
  requestMerge(expected: string, method: string): boolean {
    const { head, repository } = this.#task;
    if (this.state === "merged") return true;
    if (head !== expected && repository.world.safeguards.shaCheck) return false;
    if (this.draft || this.#mergeability() !== "clean")
      throw new PermanentError("The branch's rules do not allow the merge.");
    if (method === "rebase" && !repository.rules.queue && !this.#isRebaseable())
      throw new PermanentError("This branch can't be rebased.");
    if (!repository.rules.queue) this.merge("ralph", method);
    else if (!this.mergeQueue.queued) this.#enqueue(method);
    return true;
  }

  /** GitHub refuses a rebase whose result differs from a merge's, as when a merge commit has changes of its own. */
  #isRebaseable(): boolean {
    const { head, baseHead, repository } = this.#task;
    const { git } = repository;
    return isDeepStrictEqual(git.get(git.rebase(head!, baseHead)).tree, git.merge(baseHead, head!).tree);
  }

  #enqueue(method: string) {
    const { head, repository } = this.#task;
    const entry = (this.mergeQueue = { ...this.mergeQueue, queued: true });
    repository.world.clock.after(5 * MINUTE, () => {
      if (this.mergeQueue !== entry || this.state !== "open") return;
      const { tree, conflicts } = repository.git.merge(head!, this.#task.baseHead);
      if (conflicts.length + bugsIn(tree).length > 0) this.eject("failed checks");
      else if (method === "rebase" && !this.#isRebaseable()) this.eject("merge conflict");
      else this.merge("ralph", method);
    });
  }

  eject(reason: string) {
    const at = this.#task.repository.world.clock.now;
    this.mergeQueue = { queued: false, ejected: { at, reason, manual: reason === "manual" } };
    this.#task.changed();
  }

  merge(by = "maintainer", method = "squash") {
    const task = this.#task;
    const {
      baseHead,
      repository: { git, world },
    } = task;
    const head = task.head!;
    this.state = "merged";
    this.mergeQueue = { ...this.mergeQueue, queued: false };
    const parents = method === "merge" ? [baseHead, head] : [baseHead];
    const { tree } = git.merge(baseHead, head);
    const commit = method === "rebase" ? git.rebase(head, baseHead) : git.commit(parents, tree, this.title, by);
    this.merged = { head, before: baseHead, commit, by, method, at: world.clock.now };
    if (task.repository.closesIssues && this.description.includes(`Closes #${task.id.key}`)) task.close();
    task.repository.advance(commit, this.base);
    task.changed();
  }

  close() {
    if (this.state !== "open") return;
    this.state = "closed";
    this.mergeQueue = { ...this.mergeQueue, queued: false };
    this.#task.changed();
  }

  reopen() {
    if (this.state !== "closed" || !this.#task.head) return;
    this.state = "open";
    this.startCi();
    this.#task.changed();
  }

  approve(by = "maintainer") {
    this.approvals = [
      ...this.approvals.filter((each) => each.by !== by),
      { by, commit: this.#task.head!, at: this.#task.repository.world.clock.now },
    ];
    this.#task.changed();
  }
}
