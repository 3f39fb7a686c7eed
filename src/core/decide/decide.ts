import type { Notification, Effect, Move } from "./effects.ts";
import type { Question, Snapshot } from "./snapshot.ts";
import type { State } from "../formats/task-context.ts";
import { DAY } from "../time.ts";
import { admitted, refusals } from "./intake/admit.ts";
import { Case, UNANSWERED } from "./context.ts";
import { trackerNotifications, neighbourNotifications } from "./notifications.ts";
import { RULES } from "./rules.ts";
import { settle } from "./runs/runs.ts";
import { become } from "./speak.ts";

export interface Decision {
  /** The next record, to be appended before anything is done but the start of a run. Absent if nothing changed. */
  record?: State;
  /** After it, the task is looked at again. */
  move?: Move;
  chores: Notification[];
  /** When to look again, if nothing prompts it sooner. */
  wakeAt?: number;
}

/** What could be done twice, and so is left to the controller that wrote the latest record. */
const UNREPEATABLE: Effect["kind"][] = ["say", "rerun", "delegate"];

/** Far more than the longest list needs: a rule that never comes to rest is a bug, not a loop to sit through. */
const MAX_STEPS = 20_000;

/** What to do about a task; or, where that depends on facts not yet read, which to read. */
export function decide(snapshot: Snapshot, now: number): Decision | { questions: Question[] } {
  const state = snapshot.state ?? admitted(snapshot, now);
  if (!state) return { chores: refusals(snapshot, now) };
  const c = new Case(snapshot, state, now);
  try {
    const { move, onlySettled } = applyRules(c);
    // The commit's trailer is its own claim, and the same run is settled again once it is there. That saves a record.
    if (move?.kind === "publish" && onlySettled) return { move, chores: [] };
    return conclude(c, move);
  } catch (error) {
    if (error === UNANSWERED) return { questions: c.questions };
    throw error;
  }
}

function applyRules(c: Case): { move?: Move; onlySettled: boolean } {
  let onlySettled = true;
  steps: for (let count = 0; count < MAX_STEPS; count++) {
    Object.assign(c, { waits: [], wakeAt: undefined, ciIsRunning: false });
    for (const rule of RULES) {
      const step = rule(c);
      if (step === undefined) continue;
      if (step !== "again") return { move: step === "wait" ? undefined : step, onlySettled };
      onlySettled &&= rule === settle;
      continue steps;
    }
    return { onlySettled };
  }
  throw new Error("The rules did not come to rest.");
}

function conclude(c: Case, move: Move | undefined): Decision {
  const { ledger, host, now } = c;
  const wait = c.waits.find(({ status }) => status === "running") ?? c.waits[0];
  if (wait && !move) become(c, wait.status, wait.reason);
  const unfinished = ledger.items.filter((item) => item.status !== "done").map((item) => item.attempt);
  ledger.attempt = unfinished.length ? Math.max(...unfinished) : (ledger.items.at(-1)?.attempt ?? 1);
  if (c.isActive) ledger.maxAttempts = c.settings.maxAttempts;

  const neighbours = neighbourNotifications(c);
  const outcome = (record: State | undefined): Decision => ({
    record,
    move,
    chores: [...(move ? [] : trackerNotifications(c, { recording: record !== undefined })), ...neighbours],
    wakeAt: c.wakeAt,
  });
  if (!isSame(c, c.snapshot.state)) return outcome(nextRecord(c));

  const decision = outcome(undefined);
  const holds = holdsLease(c);
  const leaseEnds = ledger.updatedAt + host.leaseMs;
  // A lease that is about to end is renewed before it is used, since another controller may be waiting for its end.
  if (holds && (!host.leaseMs || now < leaseEnds - host.leaseMs / 4)) return decision;
  const effects = move ? [move] : decision.chores;
  // Until there is a pull request, showing the report may mean posting a comment.
  const posts = c.ask.shown.report === undefined && !ledger.proposal;
  const risky = effects.some(({ kind }) => UNREPEATABLE.includes(kind) || (kind === "show" && posts));
  if (!holds && now < leaseEnds && (risky || (!move && effects.length))) {
    c.lookAgainAt(leaseEnds);
    return { chores: [], wakeAt: c.wakeAt };
  }
  return risky ? outcome(nextRecord(c)) : decision;
}

const holdsLease = ({ ledger, host }: Case) => ledger.writer.startsWith(`${host.id}.`);

/** Key order aside, since a rule may clear a field and set it again. */
function isSame({ ledger, dossier }: State, recorded: State | undefined): boolean {
  const equal = (a: unknown, b: unknown): boolean => {
    if (a === b || !isObject(a) || !isObject(b)) return a === b;
    return (
      Object.keys(a).every((key) => equal(a[key], b[key])) &&
      Object.keys(b).every((key) => key in a || b[key] === undefined)
    );
  };
  return equal({ ledger, dossier }, recorded);
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function nextRecord(c: Case): State {
  const { ledger, dossier, snapshot, now } = c;
  // The last record's writer may be in the middle of saying its notes, so they stay its own until its lease ends.
  const inherited = holdsLease(c) ? [] : (snapshot.state?.dossier.outbox ?? []);
  for (const note of dossier.outbox.filter(({ id }) => inherited.some((other) => other.id === id))) {
    const leaseEnds = ledger.updatedAt + c.host.leaseMs;
    if (now < leaseEnds) note.at = leaseEnds;
  }
  Object.assign(ledger, { seq: ledger.seq + 1, writer: `${snapshot.host.id}.${snapshot.nonce}`, updatedAt: now });
  dossier.outbox = dossier.outbox.filter(({ id, at }) => !snapshot.ask.shown.notes.includes(id) && at > now - DAY);
  return { ledger, dossier };
}
