import { absentOn } from "../../../github/http/errors.ts";
import { checksRalphsWork } from "../../../core/ci-workflows/triggers.ts";
import { parseWorkflow, WORKFLOWS_FOLDER } from "../../../core/ci-workflows/workflow.ts";
import type { Scratch } from "./scratch.ts";

const NAME = "ralph-doctor";
/** A `paths` filter that takes any file in a folder. */
const WHOLE_FOLDER = /^(\w[\w./-]*\/)\*\*(?:\/\*)?$/;

/** Where to add a harmless file so that CI starts. It is `filteredOut` when all CI asks for other paths. */
export async function scratchFile({ repository, base }: Scratch): Promise<{ path: string; filteredOut: boolean }> {
  const { rest, at } = repository;
  const folder = await rest.repos.getContent({ ...at, path: WORKFLOWS_FOLDER, ref: base.head }).catch(absentOn(404));
  const files = [folder?.data ?? []].flat().filter(({ path }) => /\.ya?ml$/.test(path));
  const workflows = await Promise.all(
    files.map(async ({ path }) => parseWorkflow(path, (await repository.read(base.head, path)) ?? "")),
  );
  const ci = workflows.filter((workflow) => checksRalphsWork(workflow, base.name));
  const filters = ci.map(({ on }) => (on.pull_request ?? on.push)?.paths);
  const [watched = ""] = filters.flat().flatMap((pattern) => WHOLE_FOLDER.exec(pattern ?? "")?.[1] ?? []);
  return { path: watched + NAME, filteredOut: !watched && ci.length > 0 && !filters.includes(undefined) };
}
