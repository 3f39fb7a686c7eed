import type { Job, Repo } from "../state/model.ts";

const LARGEST_LOG = 64 * 2 ** 20;
const MOST_ANNOTATIONS = 50;
const LEVELS = { error: "failure", warning: "warning", notice: "notice" };

const unescape = (text: string) => text.replace(/%(0A|0D|3A|2C|25)/g, (code) => decodeURIComponent(code));

/** A job's log as GitHub keeps it: stamped, masked, and with workflow commands obeyed. */
export class JobLog {
  readonly #repo: Repo;
  readonly #job: Job;
  readonly #masks: string[] = [];
  #size = 0;
  #resumeAt: string | undefined;

  constructor(repo: Repo, job: Job) {
    this.#repo = repo;
    this.#job = job;
    for (const secret of Object.values(repo.secrets)) this.mask(secret);
  }

  mask(secret: string) {
    this.#masks.push(...secret.split("\n").filter((line) => line.trim()));
  }

  masked(text: string) {
    return this.#masks.reduce((shown, secret) => shown.replaceAll(secret, "***"), text);
  }

  write(...lines: string[]) {
    const stamp = `${new Date(this.#repo.hub.now()).toISOString().slice(0, -1)}0000Z`;
    for (const line of lines.flatMap((text) => text.split("\n"))) {
      this.#size += line.length + stamp.length;
      if (this.#size <= LARGEST_LOG) this.#job.log.push(`${stamp} ${this.masked(line)}`);
    }
  }

  group(title: string, ...lines: string[]) {
    this.write(`##[group]${title}`, ...lines, "##[endgroup]");
  }

  annotate(level: string, message: string, { file = ".github", line = "1", title = "" }: Record<string, string> = {}) {
    const { annotations } = this.#job.check;
    const place = { path: file, start_line: Number(line) || 1, end_line: Number(line) || 1 };
    this.write(`##[${level}]${message}`);
    if (annotations.length < MOST_ANNOTATIONS)
      annotations.push({ ...place, annotation_level: LEVELS[level], title, message: this.masked(message) });
  }

  /** A line that a step printed. */
  hear(line: string) {
    const text = line.trim();
    const end = text.startsWith("::") ? text.indexOf("::", 2) : -1;
    if (this.#resumeAt && text === `::${this.#resumeAt}::`) return void (this.#resumeAt = undefined);
    if (end < 0 || this.#resumeAt) return this.write(line);
    const [command, ...words] = text.slice(2, end).split(" ");
    const value = unescape(text.slice(end + 2));
    const properties = Object.fromEntries(
      words
        .join(" ")
        .split(",")
        .map((pair) => pair.split("=").map(unescape)),
    );
    if (command === "stop-commands") this.#resumeAt = value;
    else if (command === "add-mask") this.mask(value);
    else if (command === "group" || command === "endgroup") this.write(`##[${command}]${value}`);
    else if (Object.hasOwn(LEVELS, command)) this.annotate(command, value, properties);
    else if (command !== "debug") this.write(line);
  }
}
