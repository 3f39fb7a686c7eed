import { reconcile } from "../controller/reconcile.ts";
import type { Ledger } from "../core/model/ledger.ts";
import { MINUTE, SECOND } from "../core/model/time.ts";
import { NotYet } from "../adapters/github/errors.ts";
import { overTheWire } from "./git/remote.ts";
import type { LocalHost } from "./host.ts";
import type { Site } from "./task.ts";

/** Nothing announces a change on GitHub, or an edit of `feedback.md`. */
const LOOK_EVERY = 3 * SECOND;
/** How long a merge that GitHub puts off is waited for, and for how long GitHub may be out of reach. */
const PATIENCE = 2 * MINUTE;

export const isDone = (ledger: Ledger | undefined): boolean =>
  ledger?.status === "ready" || ledger?.status === "merged";

/** Reconciles until only a person can move the work on, or it is done, or the user interrupts. */
export async function loop(host: LocalHost): Promise<void> {
  const { activity } = host.main;
  const pushed = new Map<Site, string>();
  let reachedAt = Date.now();
  for (let last = false; !last;) {
    // After Ctrl-C, one more pass commits what the agents had done.
    last = activity.signal.aborted;
    if (last) await activity.halt();
    const times: number[] = [];
    for (const site of host.sites) {
      try {
        if (hasTurn(site, host.sites)) times.push(nextLook(site, (await reconcile(host, site.task)).wakeAt));
        reachedAt = Date.now();
      } catch (error) {
        if (!site.github || !isPassing(error) || Date.now() - reachedAt > PATIENCE) throw error;
        times.push(Date.now() + LOOK_EVERY);
      }
      if (site.job.choices.git === "push" && !last) await pushGreen(site, pushed);
    }
    const next = Math.min(...times);
    if (last || (next === Infinity && !activity.busy && !activity.woken)) return;
    await activity.wait(Math.min(next - Date.now(), LOOK_EVERY));
  }
}

/** Tasks that commit to the same branch go one after another, and what is committed after one has finished is not its. */
function hasTurn(site: Site, sites: Site[]): boolean {
  const isOver = ({ state, job }: Site) =>
    isDone(state?.ledger) && job.messages.every(({ id }) => state?.dossier.heard.includes(id));
  return site.github !== undefined || site === sites.find((other) => other.root === site.root && !isOver(other));
}

function nextLook({ state, github, job }: Site, wakeAt = Infinity): number {
  const ledger = state?.ledger;
  if (ledger?.status === "running") return github ? Math.min(wakeAt, Date.now() + LOOK_EVERY) : wakeAt;
  if (ledger?.status !== "ready" || !github) return wakeAt;
  return job.choices.git === "pr-merge" && Date.now() - ledger.updatedAt < PATIENCE ? wakeAt : Infinity;
}

const isPassing = (error: unknown) => error instanceof NotYet || ((error as { status?: number }).status ?? 0) >= 500;

/** Only what has passed leaves the machine. A push that fails is left for later, unless it is the last. */
async function pushGreen(site: Site, pushed: Map<Site, string>): Promise<void> {
  const { ledger } = site.state ?? {};
  const commit = isDone(ledger) ? ledger?.head?.sha : ledger?.green;
  if (!commit || commit === ledger?.start || commit === pushed.get(site)) return;
  const refspec = `${commit}:refs/heads/${site.branches.base}`;
  try {
    await overTheWire(site.root, "push", [site.remote ?? "origin", refspec]);
    pushed.set(site, commit);
  } catch (error) {
    if (!isDone(ledger)) return;
    const { message } = error as Error;
    throw new Error(`The work is done and committed here. ${message}\nMend that, then \`ralph resume\`.`, {
      cause: error,
    });
  }
}
