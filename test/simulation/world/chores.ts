import { adopt } from "../../../src/controller/adopt.ts";
import type { Controller } from "../../../src/controller/controller.ts";
import { type DashboardPorts, keepDashboard } from "../../../src/controller/dashboard.ts";
import { type LoopPorts, runLoops } from "../../../src/controller/loops.ts";
import { roomForReview } from "../../../src/core/schedule/attention.ts";
import { outcomeOf } from "../../../src/core/schedule/outcome.ts";
import type { TaskId } from "../../../src/core/task/names.ts";
import { intercepted, type Interceptor } from "./calls.ts";
import { Dashboard } from "./dashboard.ts";
import type { Repository } from "./repository.ts";

/** Work for a whole repository, which is queued as if it were a task. */
export interface Chore {
  id: TaskId;
  /** Answers when to run again. */
  run(controller: Controller, intercept: Interceptor): Promise<number | undefined | void>;
}

/** The chores that the settings call for, by name. */
export function choresOf(repository: Repository): Partial<Record<"loops" | "adopt" | "dashboard", Chore>> {
  const { settings } = repository.settings;
  const chore = (key: string, run: (controller: Controller, ports: ChorePorts) => ReturnType<Chore["run"]>): Chore => ({
    id: { repo: repository.name, key },
    run: (controller, intercept) => run(controller, portsOf(repository, intercept)),
  });
  return {
    ...(settings.loops.length > 0 && { loops: chore("loops", (controller, { loops }) => runLoops(controller, loops)) }),
    ...(settings.adopt.length > 0 && {
      adopt: chore("adopt", async (controller, { pulls }) => adopt(controller, await pulls.adoptable(), settings)),
    }),
    ...(settings.dashboard && { dashboard: chore("dashboard", keepDashboard) }),
  };
}

type ChorePorts = ReturnType<typeof portsOf>;

function portsOf(repository: Repository, intercept: Interceptor) {
  const { loops, dashboard, issues, pulls } = intercepted(
    {
      loops: loopPorts(repository),
      dashboard: dashboardPorts(repository),
      issues: issuePorts(repository),
      pulls: { adoptable: async () => adoptable(repository) },
    },
    intercept,
  );
  // GitHub has no call that does both, so two replicas can each find nothing.
  const file: LoopPorts["file"] = async (issue) => (await issues.find(issue.marker)) ?? issues.create(issue);
  return { ...dashboard, pulls, loops: { ...loops, file, repo: repository.name } };
}

const issuePorts = (repository: Repository) => ({
  find: async (marker: string) =>
    repository.world.safeguards.issueMarker ? repository.tasks.find((task) => task.marker === marker)?.id : undefined,
  async create({ marker, title, text }: Parameters<LoopPorts["file"]>[0]) {
    const issue = repository.opens(title, text);
    issue.marker = marker;
    if (marker.startsWith("dashboard")) issue.dashboard = new Dashboard(issue);
    return issue.id;
  },
});

const recorded = ({ tasks }: Repository) => tasks.flatMap((task) => task.latest ?? []);

function appendTo<Entry extends { seq: number }>(records: Entry[], record: Entry, { world }: Repository): boolean {
  if (world.safeguards.choreLock && records.some(({ seq }) => seq === record.seq)) return false;
  records.splice(records.findLastIndex(({ seq }) => seq <= record.seq) + 1, 0, record);
  return true;
}

function loopPorts(repository: Repository): Omit<LoopPorts, "repo" | "file"> {
  const { world, name: repo, loopRecords } = repository;
  const outcome: LoopPorts["outcome"] = async (key) => {
    const { latest: task, pull, open } = world.task({ repo, key });
    if (task?.next?.key && task.origin?.filed) return outcome(task.next.key);
    return world.safeguards.lastOutcome ? { key, ...outcomeOf(task, open, pull?.state) } : undefined;
  };
  return {
    outcome,
    loops: async () => repository.settings.settings.loops,
    read: async (path) => repository.files[path],
    last: async (loop) => loopRecords[loop]?.at(-1),
    append: async (loop, record) => appendTo((loopRecords[loop] ??= []), record, repository),
    async close(key) {
      const issue = world.task({ repo, key });
      if (issue.open) await world.open(issue.id).tracker.close("idle");
    },
    isPaused: async () => repository.recordedPause !== undefined,
    room: async () => roomForReview(recorded(repository), repository.settings.settings),
    backlog: async (most) =>
      repository.tasks
        .filter(({ leftBy, open, triggerLabel, latest }) => leftBy && open && !triggerLabel && !latest)
        .slice(0, most)
        .map(({ id }) => id.key),
    async leftBy(key) {
      const { open, leftBy } = world.task({ repo, key });
      return open ? leftBy : undefined;
    },
  };
}

function dashboardPorts(repository: Repository): Omit<DashboardPorts, "loops"> {
  const { tasks, dashboardRecords } = repository;
  const at = (issue: number) => tasks[issue - 1]!.dashboard!;
  return {
    settings: async () => repository.settings,
    tasks: async () => recorded(repository),
    last: async () => dashboardRecords.at(-1),
    append: async (record) => appendTo(dashboardRecords, record, repository),
    read: async (issue) => at(issue).page,
    write: async (issue, body) => void (at(issue).issue.text = body),
    say: async (issue, note) => void at(issue).issue.notes.push(note),
    acknowledge: async (comment) => tasks.forEach((task) => task.dashboard?.acknowledge(comment)),
  };
}

const adoptable = ({ tasks, settings }: Repository) =>
  tasks
    .filter(({ author, pull }) => settings.settings.adopt.includes(author) && pull?.state === "open")
    .filter(({ triggerLabel, latest }) => !triggerLabel && !latest)
    .map(({ id, author, title, head }) => ({ id, author, title, head: head! }));
