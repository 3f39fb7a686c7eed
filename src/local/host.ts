import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Controller } from "../controller/controller.ts";
import type { Desk, Ports } from "../controller/ports.ts";
import { Refusal } from "../core/model/refusal.ts";
import { nameOf, type TaskId } from "../core/model/task.ts";
import { SECOND } from "../core/model/time.ts";
import type { Activity, Event } from "./activity.ts";
import { localDesk, titleOf } from "./ports/desk.ts";
import { readText } from "./state/files.ts";
import { type Folder, folderAt, layOut, linkedFolders } from "./state/folder.ts";
import { type Job, loadJob, newJob, saveJob } from "./state/input.ts";
import { readRecord } from "./state/record.ts";
import { localRepo } from "./ports/repo.ts";
import { Runs } from "./ports/runs.ts";
import type { Site, Workplace } from "./task.ts";
import { localStore } from "./ports/store.ts";
import { Gates } from "./ports/verifier.ts";

const nonce = () => randomUUID().replaceAll("-", "");

export interface Setting {
  /** The checkout that Ralph was started in, and then those that a plan may span. */
  workplaces: [Workplace, ...Workplace[]];
  folder: Folder;
  job: Job;
  activity: Activity;
  watch: (event: Event, site: Site) => void;
}

/** The controller's host on a laptop: the user's task, and the tasks that its plan has sent to other repositories. */
export class LocalHost implements Controller {
  readonly host = { id: "local", leaseMs: 0, idleMs: 5 * SECOND, local: true };
  readonly main: Site;
  readonly #setting: Setting;
  readonly #tasks = new Map<string, { site: Site; ports: Ports; runs: Runs }>();

  constructor(setting: Setting) {
    this.#setting = setting;
    this.main = this.#add(setting.workplaces[0], setting.folder, setting.job);
    for (const folder of linkedFolders(setting.folder)) {
      const job = loadJob(folder);
      if (job?.filed) this.#add(this.#workplace(job.filed.repo), folder, job);
    }
  }

  get sites(): Site[] {
    return [...this.#tasks.values()].map(({ site }) => site);
  }

  open(task: TaskId): Ports {
    const known = this.#tasks.get(nameOf(task));
    if (!known) throw new Refusal(`The files of the task ${nameOf(task)} are gone. Start afresh with \`--force\`.`);
    const { site, ports } = known;
    return site.github?.portsFor(ports, site) ?? ports;
  }

  now = Date.now;
  nonce = nonce;
  wake = () => this.#setting.activity.wake();
  /** The records say all that a person watching needs. */
  log = () => undefined;

  /** Takes up what a process that died has left behind. */
  async recover(): Promise<void> {
    for (const { runs } of this.#tasks.values()) await runs.recover();
    for (const { trees } of this.#setting.workplaces) await trees.clear();
  }

  #workplace(name: string): Workplace {
    const found = this.#setting.workplaces.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (found) return found;
    throw new Refusal(`The plan needs the repository ${name}. Name its folder with \`--also\`.`);
  }

  #add(workplace: Workplace, folder: Folder, job: Job): Site {
    const { activity, watch } = this.#setting;
    const state = readRecord(folder);
    if (!state || !job.branches) {
      job.branches = { base: workplace.branch, proposed: branchFor(titleOf(readText(folder.task) ?? "")) };
      saveJob(folder, job);
    }
    // A checkout that has been renamed keeps the name that its records have.
    const task = state?.ledger.task ?? { repo: workplace.name, key: job.key };
    const emit = (event: Event) => watch(event, site);
    const site: Site = { ...workplace, task, folder, job, branches: job.branches, state, activity, emit };
    const runs = new Runs(site);
    const desk = localDesk(site, (filing) => Promise.resolve(this.#file(filing)));
    const ports = {
      store: localStore(site, runs),
      repo: localRepo(site),
      runner: runs,
      verifier: new Gates(site),
      desk,
    };
    this.#tasks.set(nameOf(task), { site, ports, runs });
    return site;
  }

  #file({ repo, marker, text }: Parameters<Desk["file"]>[0]): TaskId {
    const filed = this.sites.find(({ job }) => job.filed?.marker === marker);
    if (filed) return filed.task;
    const workplace = this.#workplace(repo);
    const { git, keepContext } = this.main.job.choices;
    const job = { ...newJob(String(this.#tasks.size), { git, keepContext }), filed: { repo, marker } };
    const folder = folderAt(join(this.main.folder.linked, job.key));
    layOut(folder, text);
    return this.#add(workplace, folder, job).task;
  }
}

function branchFor(title: string): string {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `ralph/${[...words.slice(0, 5), nonce().slice(0, 6)].join("-")}`;
}
