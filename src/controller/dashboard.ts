import type { DashboardCommand } from "../core/decide/intake/command.ts";
import { commandsIn, type DashboardComment } from "../core/decide/intake/dashboard-commands.ts";
import { absentIfPermanent } from "../core/errors.ts";
import { DASHBOARD_RECORD_VERSION, type DashboardRecord } from "../core/formats/dashboard-record.ts";
import { DASHBOARD_TITLE, dashboardOf, hasNews, TURNED_OFF } from "../core/messages/dashboard/page.ts";
import { DASHBOARD_REPLIES } from "../core/messages/dashboard/replies.ts";
import { endOfLease } from "../core/schedule/loop-record.ts";
import { rewriteOf } from "../core/schedule/rewrites.ts";
import type { SettingsRead } from "../core/settings/settings.ts";
import type { Note } from "../core/task/context.ts";
import type { Task } from "../core/task/task.ts";
import { DAY, SECOND } from "../core/time.ts";
import type { Controller } from "./controller.ts";
import { type LoopPorts, runLoopNow } from "./loops.ts";

/** The dashboard's issue. `notes` are the ids of the replies that have been posted. */
interface Page {
  open: boolean;
  body: string;
  comments: DashboardComment[];
  notes: string[];
}

/** A repository, as its dashboard sees it. */
export interface DashboardPorts {
  loops: LoopPorts;
  settings(): Promise<SettingsRead>;
  tasks(): Promise<Task[]>;
  last(): Promise<DashboardRecord | undefined>;
  /** Creates record `record.seq`. False when another writer has it. */
  append(record: DashboardRecord): Promise<boolean>;
  /** Undefined once the issue has been deleted or moved. */
  read(issue: number): Promise<Page | undefined>;
  write(issue: number, body: string): Promise<void>;
  say(issue: number, note: Note): Promise<void>;
  acknowledge(comment: number): Promise<void>;
}

/** Replicas that wait for the same moment spread out over this long, so that the later ones find the work done. */
const SPREAD = 10 * SECOND;

/** Opens the dashboard, acts on its commands and brings it up to date. Answers when to look again. */
export const keepDashboard = async (controller: Controller, ports: DashboardPorts): Promise<number | undefined> =>
  new DashboardPass(controller, ports, await ports.settings(), await ports.last()).run();

class DashboardPass {
  private readonly controller: Controller;
  private readonly ports: DashboardPorts;
  private readonly settings: SettingsRead;
  private record: DashboardRecord | undefined;
  /** Another controller has written a newer record, and its page must not be replaced with an older one. */
  private isBehind = false;

  constructor(controller: Controller, ports: DashboardPorts, settings: SettingsRead, record?: DashboardRecord) {
    this.controller = controller;
    this.ports = ports;
    this.settings = settings;
    this.record = record;
  }

  async run(): Promise<number | undefined> {
    const { ports, controller, settings } = this;
    const issue = this.record?.issue;
    const page = issue === undefined ? undefined : await ports.read(issue);
    if (issue === undefined || !page) return settings.settings.dashboard ? this.open() : undefined;

    const isOn = settings.settings.dashboard || settings.problems.length > 0;
    const handledBefore = this.record?.handled;
    const wakeAt = (await this.obey(page, { isOn: isOn && page.open })) ?? (await this.reply(issue, page));
    if (!page.open || this.isBehind) return wakeAt;
    const text = isOn ? await this.text() : TURNED_OFF;
    const kind = this.record?.handled !== handledBefore ? "command" : hasNews(page.body, text) ? "news" : "progress";
    const rewrite = rewriteOf(page.body, text, kind, controller.now());
    if (rewrite.body) await ports.write(issue, rewrite.body);
    return wakeAt ?? (rewrite.wakeAt && rewrite.wakeAt + this.ownDelay());
  }

  /** Only the writer of a record opens the issue, and its marker finds one that was opened just before a crash. */
  private async open(): Promise<number> {
    const { controller, ports, record } = this;
    const { leaseMs } = controller.host;
    if (record?.tries && controller.now() < endOfLease(record, leaseMs)) return endOfLease(record, leaseMs);
    if (!(await this.write({ tries: (record?.tries ?? 0) + 1 }))) return controller.now() + leaseMs;
    const marker = `dashboard after ${record?.issue ?? "none"}`;
    const { key } = await ports.loops.file({ marker, title: DASHBOARD_TITLE, text: await this.text() });
    if (await this.write({ issue: Number(key), tries: undefined, outbox: [] })) return controller.now();
    // This controller outlasted its lease, and the one that took over may have opened an issue too.
    const latest = await ports.last();
    if (latest?.issue && !latest.tries && latest.issue !== Number(key))
      await ports.loops.close(key).catch(absentIfPermanent);
    return controller.now();
  }

  /** Acts on each new command, once. Answers when to try again, if another controller is at it too. */
  private async obey({ comments, notes }: Page, { isOn }: { isOn: boolean }): Promise<number | undefined> {
    const { controller, ports } = this;
    const now = controller.now();
    const oldest = comments.find(({ at }) => at > now - 2 * DAY)?.id ?? 0;
    for (const command of commandsIn(comments, now)) {
      const { id, name } = command;
      const handled = this.record?.handled.filter((one) => one >= oldest) ?? [];
      if (!handled.includes(id)) {
        const outcome = isOn || name === "resume" ? await this.act(command) : DASHBOARD_REPLIES.off;
        const change = typeof outcome === "string" ? {} : outcome;
        const reply = typeof outcome === "string" ? [{ id: `reply-${id}`, text: outcome, at: now }] : [];
        const outbox = [...this.unposted(notes), ...reply];
        if (!change || !(await this.write({ ...change, handled: [...handled, id], outbox }))) return now + SECOND;
        if (!this.record?.pausedBy) await this.wakePaused();
      }
      if (!command.acknowledged) await ports.acknowledge(id);
    }
    return undefined;
  }

  /** A reply, or a change of the record. Undefined when it must be tried again. */
  private async act(command: DashboardCommand & DashboardComment) {
    if (command.name === "help") return DASHBOARD_REPLIES.help;
    if (command.name !== "run") return { pausedBy: command.name === "pause" ? command.author : undefined };
    const loop = this.settings.settings.loops.find(({ name }) => name.toLowerCase() === command.loop);
    if (!loop) return DASHBOARD_REPLIES.noLoop(this.settings, command.loop);
    const outcome = await runLoopNow(this.controller, this.ports.loops, loop, command);
    return outcome === "started" ? {} : outcome && DASHBOARD_REPLIES.notStarted(loop.name, outcome);
  }

  private async wakePaused(): Promise<void> {
    for (const { id, lifecycle } of await this.ports.tasks())
      if (lifecycle.cause.kind === "paused") this.controller.wake(id);
  }

  private async reply(issue: number, { notes }: Page): Promise<number | undefined> {
    const { controller, ports, record } = this;
    const unposted = this.unposted(notes);
    if (!record || !unposted.length) return undefined;
    const [now, { leaseMs }] = [controller.now(), controller.host];
    const due = unposted.filter(({ at }) => at <= now);
    const mustTakeOver = due.length > 0 && leaseMs > 0 && now >= record.at + leaseMs;
    if (mustTakeOver && !(await this.write({ outbox: unposted }))) return now + leaseMs;
    for (const note of due) await ports.say(issue, note);
    return unposted.find(({ at }) => at > now)?.at;
  }

  /** The latest record's writer may be in the middle of posting them, so they stay its own until its lease ends. */
  private unposted(posted: string[]): Note[] {
    const { outbox = [], writer = "", at: writtenAt = 0 } = this.record ?? {};
    const { id: own, leaseMs } = this.controller.host;
    return outbox
      .filter(({ id, at }) => !posted.includes(id) && at > this.controller.now() - DAY)
      .map((note) => (writer.startsWith(`${own}.`) ? note : { ...note, at: Math.max(note.at, writtenAt + leaseMs) }));
  }

  private async text(): Promise<string> {
    const { ports, settings, record, controller } = this;
    const records = await Promise.all(settings.settings.loops.map(({ name }) => ports.loops.last(name)));
    return dashboardOf({
      ...settings,
      records,
      tasks: await ports.tasks(),
      pausedBy: record?.pausedBy,
      now: controller.now(),
    });
  }

  /** False when another controller wrote that record first. */
  private async write(change: Partial<DashboardRecord>): Promise<boolean> {
    const { controller, record: last } = this;
    const record: DashboardRecord = {
      ...{ handled: [], outbox: [], ...last, ...change, version: DASHBOARD_RECORD_VERSION, seq: (last?.seq ?? 0) + 1 },
      ...{ writer: `${controller.host.id}.${controller.nonce()}`, at: controller.now() },
    };
    const isWritten = await this.ports.append(record);
    if (isWritten) this.record = record;
    else this.isBehind = true;
    return isWritten;
  }

  private ownDelay(): number {
    const { id, leaseMs } = this.controller.host;
    return leaseMs && parseInt(id.slice(0, 8), 36) % SPREAD;
  }
}
