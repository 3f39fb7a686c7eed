import { workflowFiles, type WorkflowOptions } from "../files/generate.ts";
import { CONTROL_FILE, WORKER_FILE } from "../workflows/common.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import { firstControl, firstWorker } from "./first-release.ts";
import { mergeWorkflow } from "./merge.ts";

/** What becomes of one workflow: a new `text`, or a `conflict` to show. */
export interface Upgrade {
  file: string;
  text?: string;
  conflict?: string;
  /** This release wrote the file, and nobody has edited it, so there is no need to ask. */
  isUnedited?: true;
}

/** Each release's workflows, the newest first. After a release, the first change to a workflow adds that release here. */
const everyRelease = (options: WorkflowOptions): Record<string, string | undefined>[] => [
  workflowFiles(options),
  {
    [WORKER_FILE]: options.worker && firstWorker(options.worker),
    [CONTROL_FILE]: options.control && firstControl(options.control),
  },
];

/** Brings a workflow up to what Ralph would write now, with every edit of the user's. */
export async function upgradeOf(
  { file, yours, ralphs }: { file: string; yours: string | undefined; ralphs: string },
  installed: WorkflowOptions,
  environment: JobEnvironment,
): Promise<Upgrade> {
  if (yours === undefined || yours === ralphs) return { file, text: ralphs };
  const forms = everyRelease(installed).flatMap((files) => files[file] ?? []);
  const [before] = forms.toSorted((a, b) => distance(a, yours) - distance(b, yours));
  const afresh = "delete the file, and run `ralph setup`";
  if (before === undefined)
    return { file, conflict: `${file} is not a workflow that runs Ralph. Fix it, or ${afresh}.` };

  const merged = await mergeWorkflow({ yours, before, ralphs });
  if ("conflict" in merged) {
    const fix = `Undo that edit, run \`ralph setup --force\`, and make it again. To give up your edits, ${afresh}.`;
    return { file, conflict: `Your edit of ${file} conflicts with Ralph's change:\n\n${merged.conflict}\n${fix}` };
  }
  const withCi = workflowFiles({ worker: installed.worker && { ...installed.worker, environment } })[file];
  return { file, text: merged.text, isUnedited: yours === forms[0] || yours === withCi || undefined };
}

/** The lines that only one of two texts has, whatever a formatter did to them. */
function distance(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((text) => text.replace(/[ '"]/g, "").split("\n"));
  const all = new Set([...first, ...second]).size;
  return 2 * all - new Set(first).size - new Set(second).size;
}
