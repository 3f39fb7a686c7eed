import type { Check } from "../../core/checks/check.ts";
import { SECOND } from "../../core/time.ts";
import { parseCheckId } from "./checks.ts";
import { PAGE, streamed } from "../http/client.ts";
import { absentOn, lagging } from "../http/errors.ts";
import type { Repository } from "../repository.ts";

/** A job's log is stored a moment after the job ends. One whose runner was lost never has one. */
const LOG_LAG_MS = 5 * SECOND;

/** The check's output, its first page of annotations, and then its job's log as it arrives. */
export async function* readLog(repository: Repository, check: Check, output: string): AsyncIterable<string> {
  const { kind, id } = parseCheckId(check.id);
  const [annotations, log] = await Promise.all([
    kind === "job" || kind === "check" ? readAnnotations(repository, id) : [],
    kind === "job" ? openLog(repository, id) : undefined,
  ]);
  if (kind === "job" && !log && Date.now() - check.at < LOG_LAG_MS) throw lagging("the failed job's log");
  const texts = [output, ...annotations].filter(Boolean);
  if (texts.length > 0) yield `${texts.join("\n")}\n`;
  if (log) yield* log.pipeThrough(new TextDecoderStream());
}

async function readAnnotations({ checksClient: client, at }: Repository, id: number): Promise<string[]> {
  const params = { ...at, check_run_id: id, per_page: PAGE };
  const lines = client.get(client.rest.checks.listAnnotations, params, (annotations) =>
    annotations.map(({ path, start_line: line, annotation_level: level, title, message }) => {
      // The runner files its own messages under this path.
      const place = path === ".github" ? "" : `${path}:${line}: `;
      return `${place}${level === "failure" ? "error" : level}: ${[title, message].filter(Boolean).join(": ")}`;
    }),
  );
  return (await lines.catch(absentOn(404))) ?? [];
}

/** An Actions job has the id of its check run. */
export async function openLog({ rest, at }: Repository, id: number): Promise<ReadableStream<BufferSource> | undefined> {
  const reply = await rest.actions
    .downloadJobLogsForWorkflowRun({ ...at, job_id: id, ...streamed() })
    .catch(absentOn(404, 410));
  return (reply?.data ?? undefined) as ReadableStream<BufferSource> | undefined;
}
