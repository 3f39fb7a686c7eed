import { redactSecrets } from "../../guards/secrets.ts";

/** A line that may be shown. The lower its cost, the sooner it gets a place. */
export interface Candidate {
  number: number;
  text: string;
  cost: number;
}

const MAX_SHOWN_CHARACTERS = 700;
/** Far more than a digest has room for. */
const MAX_CANDIDATES = 1_000;
const GAP = "…";

/** Keeps the cheapest lines of those that it is offered. */
export class Candidates {
  private lines = new Map<number, Candidate>();

  offer(number: number, text: string, cost: number): void {
    const known = this.lines.get(number);
    if (known) known.cost = Math.min(known.cost, cost);
    else this.lines.set(number, { number, text: copyString(text), cost });
    if (this.lines.size > 2 * MAX_CANDIDATES) this.lines = new Map(this.cheapest().map((line) => [line.number, line]));
  }

  list(): Candidate[] {
    return this.cheapest().map((line) => ({ ...line, text: redactSecrets(line.text.replace("##[error]", "")) }));
  }

  private cheapest(): Candidate[] {
    return [...this.lines.values()].sort((a, b) => a.cost - b.cost || a.number - b.number).slice(0, MAX_CANDIDATES);
  }
}

/** A slice keeps the whole chunk that it was cut from in memory. Joining makes a copy. */
export const copyString = (text: string): string => ` ${text}`.slice(1);

/** The cheapest lines that fit, in their order in the log, with a mark where some are left out. */
export function excerptOf(candidates: Candidate[], room: number): string {
  const whole = written(candidates);
  if (whole.length <= room && !whole.includes(`\n${GAP}\n`)) return whole;
  const chosen = new Map<number, Candidate>();
  let left = room;
  for (const line of candidates) {
    const text = shortened(line.text, Math.min(MAX_SHOWN_CHARACTERS, room - 10));
    const neighbours = Number(chosen.has(line.number - 1)) + Number(chosen.has(line.number + 1));
    const size = text.length + 1 + (1 - neighbours) * (GAP.length + 1);
    if (size > left) break;
    left -= size;
    chosen.set(line.number, { ...line, text });
  }
  return written([...chosen.values()]);
}

function written(lines: Candidate[]): string {
  return lines
    .toSorted((a, b) => a.number - b.number)
    .flatMap(({ number, text }, at, all) => ((all[at - 1]?.number ?? number) < number - 1 ? [GAP, text] : [text]))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  const end = Math.floor(max * 0.4);
  return `${text.slice(0, max - end - 3)} … ${text.slice(-end)}`.replace(/\p{Cs}/gu, "");
}
