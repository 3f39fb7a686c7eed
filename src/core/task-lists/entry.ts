import type { ZodError } from "zod";

/** The stretch of a file that says whether something is done, and what it reads as either way. */
export interface Mark {
  start: number;
  end: number;
  ticked: boolean;
  on: string;
  off: string;
}

/** A heading, with the prose between it and its first task. */
export interface Section {
  title: string;
  depth: number;
  note: string;
}

/** A task or a group of tasks, as its format found it. Its texts may still hold hidden text. */
export interface Entry {
  /** Its number or id, as written. */
  label?: string;
  title: string;
  detail: string;
  criteria: string[];
  done: boolean;
  optional: boolean;
  /** What a tick changes. */
  marks: Mark[];
  children: Entry[];
  /** It is work in itself, whatever stands under it. */
  ownWork?: boolean;
  /** The headings above it, outermost first. */
  sections: Section[];
  parallel?: boolean;
  /** It may run beside other tasks of the same wave, and ahead of those of later ones. */
  wave?: number;
  /** Labels of what it depends on, where the format has a field for them. */
  needs?: string[];
  files?: string[];
  repo?: string;
  research?: boolean;
  /** What its file holds that was not read. */
  note?: string;
}

export interface Problem {
  problem: string;
}

/** The first thing that a schema refused, as `field: message`. */
export const firstIssue = ({ issues: [issue] }: ZodError): string =>
  [...(issue?.path ?? []), issue?.message].join(": ");
