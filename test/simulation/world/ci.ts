import type { Check } from "../../../src/core/checks/check.ts";
import { MINUTE } from "../../../src/core/time.ts";
import type { Clock } from "./clock.ts";
import type { Tree } from "./git.ts";

/** How one check goes. One whose state is `pending` never ends. */
export interface Job {
  name: string;
  state: Check["state"];
  log?: string;
  workflow?: string;
  startsAfter?: number;
  takes?: number;
  rerunnable?: boolean;
}

export interface Build {
  sha: string;
  /** For a pull request, its head merged with the base, as on GitHub. */
  tree: Tree;
  draft: boolean;
  /** Of the pull request, as it was when CI was started. A re-run sees the same. */
  title?: string;
  onBase: boolean;
  /** 1, and one more for each re-run. */
  attempt: number;
}

export type Pipeline = (build: Build) => Job[];

export const bugsIn = (tree: Tree): string[] =>
  Object.keys(tree).flatMap((path) => {
    const clash = /^CLASHES WITH (.*)/m.exec(tree[path]!);
    const bug = /^BUG (.*)/m.exec(tree[path]!) ?? (clash && clash[1]! in tree ? clash : null);
    return bug ? [`FAIL ${path}\nAssertionError: ${bug[1]}`] : [];
  });

/** A job that fails while any file has a line that starts with `BUG`, or that `CLASHES WITH` a file that exists. */
export function tests({ tree }: Build): Job {
  const bugs = bugsIn(tree);
  if (bugs.length === 0) return { name: "test", state: "passed" };
  return { name: "test", state: "failed", log: `${bugs.join("\n")}\n##[error]Process completed with exit code 1.\n` };
}

/** A job that wants a pull request's title to start with a type, such as `fix: `. */
export const titleCheck = ({ title = "fix: the base" }: Build): Job =>
  /^\w+: /.test(title)
    ? { name: "semantic", state: "passed" }
    : { name: "semantic", state: "failed", log: `Error: no type in "${title}"\n` };

/** A repository's CI. */
export class Ci {
  pipeline: Pipeline = (build) => [tests(build)];
  /** Whether taking a pull request out of draft starts it. */
  runsWhenReady = false;
  /** Whether a new title or description does. */
  runsOnRewording = false;
  usual: string[] = [];
  readonly builds: Build[] = [];
  readonly #checks = new Map<string, Map<string, Check>>();
  readonly #logs = new Map<string, string>();
  readonly #clock: Clock;
  readonly #changed: (sha: string) => void;

  constructor(clock: Clock, changed: (sha: string) => void) {
    this.#clock = clock;
    this.#changed = changed;
  }

  checks = (sha: string): Check[] => [...(this.#checks.get(sha)?.values() ?? [])];
  log = (id: string): string => this.#logs.get(id) ?? "";

  start(build: Build, only?: string[]) {
    this.builds.push(build);
    for (const job of this.pipeline(build)) {
      if (only && !only.includes(job.name)) continue;
      if (job.startsAfter) this.#clock.after(job.startsAfter, () => this.#run(build.sha, job));
      else this.#run(build.sha, job);
    }
  }

  /** Runs the named jobs again, if their try is still the latest and has ended. */
  rerun(ids: string[]) {
    for (const [sha, checks] of this.#checks) {
      const again = [...checks.values()].filter((check) => ids.includes(check.id) && check.rerunnable);
      const names = again.filter((check) => check.state !== "pending").map((check) => check.name);
      const last = this.builds.findLast((build) => build.sha === sha);
      if (last && names.length > 0) this.start({ ...last, attempt: last.attempt + 1 }, names);
    }
  }

  /** Sets a check at once, as another system or a person would. */
  post(sha: string, { name, state, workflow, log = "", rerunnable = true }: Job, id = `check-${this.#logs.size + 1}`) {
    if (!this.#checks.has(sha)) this.#checks.set(sha, new Map());
    this.#checks.get(sha)!.set(name, { id, name, workflow, state, rerunnable, at: this.#clock.now });
    this.#logs.set(id, log);
    this.#changed(sha);
    return id;
  }

  #run(sha: string, job: Job) {
    const lasts = job.state === "passed" || job.state === "failed" || job.state === "cancelled";
    if (!lasts || job.takes === 0) return void this.post(sha, job);
    const id = this.post(sha, { ...job, state: "pending", log: "" });
    this.#clock.after(job.takes ?? MINUTE, () => {
      if (this.#checks.get(sha)?.get(job.name)?.id === id) this.post(sha, job, id);
    });
  }
}
