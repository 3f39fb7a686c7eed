import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import {
  MAX_RESULT_BYTES,
  readResult,
  RESULT_ARTIFACT,
  RESULT_FILE,
  type RunState,
  TRANSCRIPT_ARTIFACT,
} from "../../core/formats/result.ts";
import { type Reply, type Rest, streamed } from "../http/client.ts";
import { absentOn, needs } from "../http/errors.ts";
import type { Repository } from "../repository.ts";

/** Room for the archive's own headers around a result that does not compress. */
const MAX_ARCHIVE_BYTES = MAX_RESULT_BYTES + 2 ** 20;
const MAX_ARCHIVE_ENTRIES = 100;

const lost = (why: string): RunState => ({ state: "lost", started: true, why });
const TOO_LARGE = lost(`its result is over ${MAX_RESULT_BYTES / 2 ** 20} MB`);

/** By run, because any run, a fork's too, can use the name. Undefined when the run has uploaded none. */
export async function readArtifact(repository: Repository, run: number, nonce: string): Promise<RunState | undefined> {
  const { data } = await repository.rest.actions
    .listWorkflowRunArtifacts({ ...repository.at, run_id: run, per_page: 100 })
    .catch(needs("Actions: write", "read a run's result"));
  const named = (name: string) => data.artifacts.find((artifact) => artifact.name === name);
  const result = named(RESULT_ARTIFACT);
  const state = result && (await download(repository, result, nonce));
  return state?.state === "finished" ? { ...state, transcriptId: named(TRANSCRIPT_ARTIFACT)?.id } : state;
}

async function download({ rest, at }: Repository, artifact: Reply<Rest["actions"]["getArtifact"]>, nonce: string) {
  if (artifact.size_in_bytes > MAX_ARCHIVE_BYTES) return TOO_LARGE;
  const request = { ...at, artifact_id: artifact.id, archive_format: "zip", ...streamed() };
  const reply = artifact.expired ? undefined : await rest.actions.downloadArtifact(request).catch(absentOn(410));
  if (!reply) return lost("its result has expired");

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of reply.data as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_ARCHIVE_BYTES) return TOO_LARGE;
    chunks.push(chunk);
  }
  return unzip(Buffer.concat(chunks), nonce).catch(() => lost("its result is not a sound archive"));
}

/** yauzl stops with an error as soon as an entry outgrows the size that it declares. */
async function unzip(archive: Buffer, nonce: string): Promise<RunState> {
  const zip = await yauzl.fromBufferPromise(archive);
  for await (const entry of zip.entryCount <= MAX_ARCHIVE_ENTRIES ? zip.eachEntry() : []) {
    if (entry.fileName !== RESULT_FILE) continue;
    if (entry.uncompressedSize > MAX_RESULT_BYTES) return TOO_LARGE;
    return readResult((await buffer(await zip.openReadStreamPromise(entry))).toString(), nonce);
  }
  return lost(`its artifact holds no ${RESULT_FILE}`);
}
