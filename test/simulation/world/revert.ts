import type { Revert as Request } from "../../../src/core/decide/effects.ts";
import type { PullRequest as Shown } from "../../../src/core/decide/world.ts";
import type { Task } from "./task.ts";

/** The pull request that undoes a task's merge. */
export class Revert {
  state: Shown["state"] = "open";
  readonly request: Request;
  readonly head: string;
  readonly #task: Task;

  constructor(task: Task, request: Request) {
    const { git } = task.repository;
    this.#task = task;
    this.request = request;
    this.head = git.commit([request.commit], git.get(request.before).tree, request.message, "ralph");
  }

  get shown(): Shown {
    const { id, repository, baseHead } = this.#task;
    const number = Number(id.key) + 2000;
    const conflicts = repository.git.merge(baseHead, this.head).conflicts.length > 0;
    const merge = this.state !== "open" ? "unknown" : conflicts ? "conflict" : "clean";
    return { number, url: `https://github.test/${id.repo}/pull/${number}`, state: this.state, draft: false, merge };
  }

  merge() {
    if (this.shown.merge !== "clean") return;
    const { repository, base, baseHead } = this.#task;
    const { git } = repository;
    this.state = "merged";
    repository.advance(
      git.commit([baseHead], git.merge(baseHead, this.head).tree, this.request.title, "maintainer"),
      base,
    );
  }

  close() {
    if (this.state === "open") this.state = "closed";
  }
}
