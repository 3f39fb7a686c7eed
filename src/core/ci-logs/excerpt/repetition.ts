import { templateOf, wordingOf } from "../classify/normalise.ts";
import { MAX_COST } from "./context-lines.ts";
import { copyString } from "./excerpt.ts";

/** The tenth line of one wording tells less than the first of another. */
const OTHER_NAMES = 6;
const SAME_AGAIN = 8;
/** A flood must leave room to remember the formats that follow it. */
const MAX_TEMPLATES = 10;
const MAX_REMEMBERED = 10_000;

interface Group {
  /** How many groups came before it in the one above. */
  rank: number;
  size: number;
}

/** Sorts lines by format, then by wording, then by the names in them, so that no flood crowds out a line of another group. */
export class Repetition {
  private readonly groups = new Map<string, Group>();

  /** What a line costs for being like earlier ones. */
  costOf(format: string, line: string): number {
    const template = templateOf(line);
    const ofFormat = this.group(format);
    const ofWording = this.group(`${format}\n${wordingOf(template)}`, ofFormat, MAX_COST);
    if (ofWording.rank > MAX_COST) return Infinity;
    const ofTemplate = this.group(`${format}\n\n${template}`, ofWording, MAX_TEMPLATES);
    return ofWording.rank + OTHER_NAMES * Math.log2(1 + ofTemplate.rank) + SAME_AGAIN * Math.log2(++ofTemplate.size);
  }

  private group(key: string, above?: Group, maxRank = 0): Group {
    const known = this.groups.get(key);
    if (known) return known;
    const group = { rank: above ? above.size++ : 0, size: 0 };
    if (group.rank <= maxRank && this.groups.size < MAX_REMEMBERED) this.groups.set(copyString(key), group);
    return group;
  }
}
