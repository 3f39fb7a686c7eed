import type { DashboardComment } from "../../../src/core/decide/intake/dashboard-commands.ts";
import type { Task } from "./task.ts";

/** An issue that Ralph opened as a dashboard, and what writers have said on it. */
export class Dashboard {
  readonly issue: Task;
  comments: DashboardComment[] = [];
  deleted = false;

  constructor(issue: Task) {
    this.issue = issue;
  }

  get page() {
    const { open, text, notes } = this.issue;
    return this.deleted ? undefined : { open, body: text, comments: this.comments, notes: notes.map(({ id }) => id) };
  }

  comment(text: string) {
    const { tasks, world } = this.issue.repository;
    const id = 1 + tasks.flatMap(({ dashboard }) => dashboard?.comments ?? []).length;
    this.comments = [...this.comments, { id, author: "maintainer", text, at: world.clock.now, acknowledged: false }];
    this.issue.changed();
  }

  acknowledge(id: number) {
    this.comments = this.comments.map((comment) => (comment.id === id ? { ...comment, acknowledged: true } : comment));
  }

  delete() {
    this.deleted = true;
    this.issue.close();
  }
}
